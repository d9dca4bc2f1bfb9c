import Foundation
import RestGenJSON
import RestGenTestSupport
import Testing

@Suite struct NumberTests {
    private func number(_ text: String) throws -> JSONNumber { try #require(JSONNumber(text: text)) }

    @Test func keepsEveryDigit() throws {
        let text = "[9007199254740993,123456789012345678901234567890,0.10000000000000000001,1E400,-0]"
        #expect(try JSONValue(parsing: text).description == text)
    }

    @Test(
        arguments: [
            ("1e3", 1000), ("1.0", 1), ("1.50e1", 15), ("-0", 0), ("0e99999999999999999999", 0),
            ("-9223372036854775808", Int64.min),
            ("1.5", nil), ("9223372036854775808", nil), ("1e19", nil), ("1e99999999999999999999", nil), ("1e-1", nil),
        ] as [(String, Int64?)])
    func isAnIntegerOnlyIfWholeAndInRange(text: String, expected: Int64?) throws {
        #expect(try number(text).int64 == expected)
    }

    @Test func decimalsNeverPassThroughDouble() throws {
        #expect(try number("1234567890123456.78").decimal?.description == "1234567890123456.78")
        #expect(try number("-7e-2").decimal?.description == "-0.07")
        #expect(try number("1e200").decimal == nil)
        #expect(try number("1e400").double == nil)
    }

    @Test func spellingsOfOneNumberAreEqualAndOrdered() throws {
        #expect(try Set(["100", "1e2", "100.00", "0.1E+3"].map(number)).count == 1)
        let ascending = try ["-1e30", "-2", "-1.5", "0", "1e-9", "0.5", "2", "10", "1e30"].map(number)
        #expect(ascending.reversed().sorted() == ascending)
    }

    @Test(
        arguments: [
            ("007", "7"), ("+1.5", "1.5"), (".5", "0.5"), ("-00", "-0"), ("", nil), (".", nil), ("12abc", nil),
            ("e5", nil),
        ] as [(String, String?)])
    func readsNumbersInStrings(text: String, expected: String?) {
        #expect(JSONNumber(loosely: text)?.text == expected)
    }

    @Test func theQuickDoubleIsTheNearestOne() throws {
        var random = SeededGenerator(seed: 3)
        for _ in 0..<5000 {
            let fraction = (0..<Int.random(in: 1...14, using: &random)).map { _ in
                String(Int.random(in: 0...9, using: &random))
            }
            var text = "\(Int.random(in: -99999...99999, using: &random)).\(fraction.joined())"
            let read = try text.withUTF8 {
                var reader = JSONReader(UnsafeRawBufferPointer($0))
                let token = try reader.numberToken()
                return reader.double(of: token)
            }
            #expect(read == Double(text))
        }
    }

    @Test func survivesCodable() throws {
        let value = try JSONValue(parsing: #"[9007199254740993,0.1,1234567890123456.78,1e300,true,"1",null,{"a":[]}]"#)
        #expect(try JSONDecoder().decode(JSONValue.self, from: JSONEncoder().encode(value)) == value)
    }

    @Test func aNumberThatADecoderCannotGiveIsNamedAsTheCause() {
        let error = #expect(throws: DecodingError.self) {
            try JSONDecoder().decode(JSONValue.self, from: Data(#"{"size":1e400}"#.utf8))
        }
        let text = String(describing: error)
        #expect(text.contains("beyond the range of a Double") && text.contains("size"))
    }
}
