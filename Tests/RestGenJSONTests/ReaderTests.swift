import Foundation
import RestGenJSON
import RestGenTestSupport
import Testing

private func parse(_ bytes: [UInt8]) throws -> JSONValue { try bytes.withUnsafeBytes(JSONValue.init(parsing:)) }

@Suite struct ReaderTests {
    @Test(.enabled(if: Project.corpus != nil)) func acceptsTheConformanceSuite() throws {
        let files = Project.entries(of: try #require(Project.corpus).appendingPathComponent("suites/json-must-accept"))
        #expect(files.count == 95)
        for file in files {
            let value = try parse(Array(Data(contentsOf: file)))
            #expect(try JSONValue(parsing: value.description) == value, "\(file.lastPathComponent)")
            #expect(try JSONValue(parsing: value.prettyDescription) == value, "\(file.lastPathComponent)")
        }
    }

    @Test(arguments: [
        "", " ", "[", "]", "[1,]", "[,1]", "[1 2]", "{", "{,}", #"{"a":1,}"#, #"{"a" 1}"#, "{a:1}", #"{"a":}"#, "01",
        "-", "+1",
        "1.", ".5", "1e", "1e+", "0x1", "NaN", "Infinity", "tru", "nul", "truex", "'a'", "\"a", #""\x""#, #""\u12""#,
        #""\ud800""#, #""\udc00\ud800""#, "\"\n\"", "\"\\", "1 1", "[1]]", "// c\n1", "[1\u{0}]", "1\u{0}", "\u{A0}1",
    ])
    func refusesMalformedText(text: String) {
        #expect(throws: JSONSyntaxError.self) { try JSONValue(parsing: text) }
    }

    @Test(
        arguments: [
            [0xFF], [0xC0, 0x80], [0xE0, 0x80, 0x80], [0xED, 0xA0, 0x80], [0xF4, 0x90, 0x80, 0x80], [0xE2, 0x82],
        ] as [[UInt8]])
    func refusesBytesThatAreNotUTF8(bytes: [UInt8]) {
        #expect(throws: JSONSyntaxError.self) { try parse([0x22] + bytes + [0x22]) }
    }

    @Test func anErrorHasItsPlace() {
        let error = #expect(throws: JSONSyntaxError.self) { try JSONValue(parsing: "{\n \"é\": [1,\n  2 x]}") }
        #expect(error?.description == "invalid JSON at line 3, column 5: expected ',' or ']'")
    }

    @Test func readsEscapesAndAByteOrderMark() throws {
        let value = try JSONValue(parsing: "\u{FEFF}" + #""\ud83d\ude00 \u00e9\/\b\f\n\r\t\"\\\u0000""#)
        #expect(value == .string("😀 é/\u{8}\u{C}\n\r\t\"\\\0"))
    }

    @Test func theFirstOfARepeatedKeyCountsAsInJSONDecoder() throws {
        let text = #"{"a":1,"a":2}"#
        #expect(
            try JSONValue(parsing: text)["a"]?.int
                == JSONDecoder().decode([String: Int].self, from: Data(text.utf8))["a"])
    }

    @Test(arguments: [("[", "]"), (#"{"a":"#, "}")])
    func stopsAtADepthOf256OnASmallStack(open: String, close: String) async throws {
        let nested: @Sendable (Int) -> String = {
            String(repeating: open, count: $0) + "1" + String(repeating: close, count: $0)
        }
        let holds = try await onSmallStack {
            let (value, again) = (try JSONValue(parsing: nested(256)), try JSONValue(parsing: nested(256)))
            return value.description == nested(256) && value == again && value.hashValue == again.hashValue
        }
        #expect(holds)
        for depth in [257, 100_000] {
            let error = await #expect(throws: JSONSyntaxError.self) {
                try await onSmallStack { try JSONValue(parsing: nested(depth)) }
            }
            #expect(error?.reason.contains("256") == true)
        }
    }

    @Test func agreesWithFoundationOnRandomText() throws {
        var random = SeededGenerator(seed: 1)
        let alphabet = Array("ab \"\\/\n\t\u{1}\u{1F}\u{7F}é赤😀".unicodeScalars)
        for _ in 0..<500 {
            let scalars = (0..<Int.random(in: 0...40, using: &random)).compactMap { _ in
                alphabet.randomElement(using: &random)
            }
            let text = String(String.UnicodeScalarView(scalars))
            #expect(try JSONDecoder().decode(String.self, from: Data(JSONValue.string(text).description.utf8)) == text)
            #expect(try parse(Array(JSONEncoder().encode(text))) == .string(text))
        }
    }

    @Test func damagedTextIsReadOrRefusedButNeverTraps() throws {
        var random = SeededGenerator(seed: 2)
        let original = Array(#"{"a":[1,-2.5e3,true,null,"x\u00e9\ud83d\ude00赤"],"b":{"c":""}}"#.utf8)
        var refused = 0
        for _ in 0..<3000 {
            var bytes = Array(original.prefix(Int.random(in: original.count / 2...original.count * 2, using: &random)))
            bytes[Int.random(in: bytes.indices, using: &random)] = UInt8.random(in: 0...255, using: &random)
            if let value = try? parse(bytes) {
                #expect(try JSONValue(parsing: value.description) == value)
            } else {
                refused += 1
            }
        }
        #expect((2000..<3000).contains(refused))
    }
}
