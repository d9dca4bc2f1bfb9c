import Foundation
import RestGenRuntime
import RestGenTestSupport
import Testing

@Suite struct ModelTests {
    @Test(arguments: [
        (#"{"name":"a"}"#, "at id: expected a value, found nothing"),
        (#"{"id":"one","name":"a"}"#, "at id: expected an integer, found a string"),
        (#"{"id":1,"name":null}"#, "at name: expected a string, found null"),
        (#"{"id":1,"name":"a","office":{"city":"x"}}"#, "at office.street: expected a value, found nothing"),
        (#"{"id":1,"name":"a","home":[1]}"#, "at home: expected an object, found an array"),
        (#"{"id":1,"name":"a","isActive":"maybe"}"#, #"at isActive: expected one of "Y", "N", found "maybe""#),
        ("[1]", "expected an object, found an array"),
    ])
    func anErrorNamesThePathTheWantAndTheFind(json: String, message: String) {
        #expect(#expect(throws: RESTDecodingError.self) { try Cook(reading: json) }?.description == message)
        let error = #expect(throws: DecodingError.self) { try JSONDecoder().decode(Cook.self, from: data(json)) }
        guard case .dataCorrupted(let context) = error else {
            Issue.record("\(String(describing: error))")
            return
        }
        #expect(context.debugDescription == message)
    }

    @Test func propertiesOfNoSizeAreReadAndWritten() throws {
        let json = #"{"first":"only","name":"a","marker":{},"flag":true,"maybe":{},"last":"only"}"#
        let value = Stamped(first: .only, name: "a", marker: Marker(), flag: true, maybe: Marker(), last: .only)
        #expect(try Stamped(reading: json) == value)
        #expect(try value.jsonData() == data(json))
        #expect(throws: RESTDecodingError.self) { try Stamped(reading: json.replacing("only", with: "other")) }
    }

    @Test func anErrorInAListHasItsIndex() {
        let error = #expect(throws: RESTDecodingError.self) {
            try [Address](reading: #"[{"street":"a"},{"street":true}]"#)
        }
        #expect(error?.path.description == "[1].street")
    }

    @Test func malformedTextIsRefusedEvenWhereItIsSkipped() {
        #expect(throws: JSONSyntaxError.self) { try Address(reading: #"{"street":"a","other":[1,]}"#) }
        #expect(throws: JSONSyntaxError.self) { try Address(reading: #"{"street":1,"#) }
        #expect(throws: JSONSyntaxError.self) { try Address(reading: #"{"street":"a"} x"#) }
    }

    @Test func aDefaultIsReadForAbsenceAndWrittenBackAsNull() throws {
        #expect(
            try Cook(reading: #"{"id":1,"name":"a","isActive":null}"#)
                == Cook(id: 1, name: "a", rank: 3, isActive: true))
        let cleared = try Cook(reading: #"{"id":1,"name":"a","rank":null}"#)
        #expect(cleared.rank == nil)
        #expect(try cleared.written == #"{"id":1,"name":"a","rank":null,"isActive":"Y"}"#)
    }

    @Test func equalityAndHashingSeeEveryField() {
        let cook = Cook(id: 1, name: "a", office: Address(street: "s"))
        var others = [cook, cook, cook, cook]
        others[0].nickname = "b"
        others[1].office?.city = "c"
        others[2].rank = nil
        others[3].isActive = false
        #expect(others.allSatisfy { $0 != cook && $0.isSame(as: cook) })
        #expect(Set(others + [cook, Cook(id: 1, name: "a", office: Address(street: "s"))]).count == 5)
    }

    @Test func aBoxedFieldKeepsValueSemantics() {
        let original = Chain(weight: 1, next: Chain(weight: 2))
        var copy = original
        copy.next?.weight = 3
        #expect(original.next?.weight == 2 && copy.next?.weight == 3)
    }

    @Test func aBoxedFieldIsChangedInPlace() throws {
        var trail = Trail(steps: [], next: Trail(steps: [1]))
        func address() -> Int? { trail.next?.steps.withUnsafeBufferPointer { Int(bitPattern: $0.baseAddress) } }
        trail.next?.steps.reserveCapacity(8)
        let before = try #require(address())
        trail.next?.steps.append(2)
        #expect(address() == before && trail.next?.steps == [1, 2])
    }

    @Test func aBoxedFieldIsPrintedAsAnyOther() {
        let chain = Chain(weight: 1, next: Chain(weight: 2))
        var dumped = ""
        dump(chain, to: &dumped)
        #expect("\(chain)".hasPrefix("Chain(weight: 1, next: Optional("))
        #expect(dumped.contains("weight: 2") && !dumped.contains("RESTBox"))
    }

    @Test func undeclaredKeysAreKeptAndMerged() throws {
        let bag = try Bag(reading: #"{"b":2,"name":"n","a":1}"#)
        #expect(try bag.written == #"{"name":"n","a":1,"b":2}"#)
        #expect(try bag.updated(with: data(#"{"a":null,"c":3}"#)).extra == ["b": 2, "c": 3])
        #expect(try Bag(name: "n", extra: ["note": 1]).written == #"{"name":"n"}"#)
    }

    @Test func fieldsMayOverlapAndCountFromTheEnd() throws {
        let recipe = try RESTRecipe<Overlap>("inside") { $0.field(\.city, from: "address.city") }
        var value = try Overlap(json: data(#"{"address":{"street":"s","city":"c"},"scores":[1,2,3]}"#), recipe: recipe)
        #expect(value == Overlap(address: Address(street: "s", city: "c"), city: "c", first: 1, last: 3))
        value.city = "d"
        #expect(text(try value.jsonData(recipe: recipe)) == #"{"address":{"street":"s","city":"d"},"scores":[1,3]}"#)
    }

    @Test func eachDroppedValueIsReportedWithItsPath() throws {
        let reports = Locked<[String]>([])
        let report: RESTLossyValues.Handler = { error in reports.withLock { $0.append(error.path.description) } }
        let sieve = try RESTLossyValues.reporting(to: report) {
            try Sieve(reading: #"{"times":[1,"x",2,{}],"link":7}"#)
        }
        #expect(sieve == Sieve(times: [Date(timeIntervalSince1970: 1), Date(timeIntervalSince1970: 2)]))
        #expect(reports.withLock { $0 } == ["times[1]", "times[3]", "link"])
    }

    @Test func aValueWithNoJSONFormThrowsWithItsPath() {
        let sample = Sample(text: "", count: 0, ratio: .nan, flag: true, tags: [], scores: [:])
        #expect(#expect(throws: RESTEncodingError.self) { try [sample].jsonData() }?.path.description == "[0].ratio")
        #expect(throws: EncodingError.self) { try JSONEncoder().encode(sample) }
    }

    @Test func aModelIsMadeByItsInitialiserAndReadThroughItsKeyPaths() throws {
        @propertyWrapper struct Capitalized {
            private var text: String
            init(wrappedValue: String) { text = wrappedValue.uppercased() }
            var wrappedValue: String { text }
        }
        struct Unusual: RESTModel {
            var isOpen: Bool
            var isUnlisted: Bool = true
            var count: Int { didSet { isUnlisted = false } }
            @Capitalized var name: String

            static let restMapping: RESTMapping<Self> = RESTMapping {
                $0.field(\.isOpen, "isOpen")
                $0.field(\.count, "count")
                $0.field(\.name, "name")
            } make: {
                Self(isOpen: $0.next(), count: $0.next(), name: $0.next())
            }
        }
        let read = try Unusual(reading: #"{"isOpen":false,"count":1,"name":"a"}"#)
        #expect(read.isUnlisted && read.name == "A")
        #expect(read == Unusual(isOpen: false, count: 1, name: "A"))
        #expect(
            read != Unusual(isOpen: false, count: 2, name: "a") && read != Unusual(isOpen: false, count: 1, name: "b"))
        #expect(try read.jsonValue() == ["isOpen": false, "count": 1, "name": "A"])
    }

    @Test func deepModelsFitASmallStack() async throws {
        let chain: @Sendable (Int) -> String = {
            String(repeating: #"{"weight":1,"next":"#, count: $0 - 1) + #"{"weight":1}"#
                + String(repeating: "}", count: $0 - 1)
        }
        let holds = try await onSmallStack {
            let (one, other) = (try Chain(reading: chain(256)), try Chain(reading: chain(256)))
            return try one == other && one.hashValue == other.hashValue && one.written == chain(256)
        }
        #expect(holds)
        await #expect(throws: JSONSyntaxError.self) { try await onSmallStack { try Chain(reading: chain(257)) } }
        await #expect(throws: RESTEncodingError.self) {
            try await onSmallStack { try Chain(weight: 0, next: Chain(reading: chain(256))).jsonData() }
        }
    }

    @Test func nestedUntaggedUnionsAreNotTriedExponentially() throws {
        let json =
            String(repeating: #"{"child":"#, count: 100) + "null" + String(repeating: #","right":true}"#, count: 100)
        var (tree, depth) = (Optional(try Tree(reading: json)), 0)
        while case .right(let right) = tree { (tree, depth) = (right.child, depth + 1) }
        #expect(depth == 100)
    }

    @Test func aKnownTagWithABadBodyThrows() throws {
        #expect(throws: RESTDecodingError.self) { try Figure(reading: #"{"kind":"disc","radius":"wide"}"#) }
        #expect(try Figure(reading: #"{"radius":1}"#) == .unknown(["radius": 1]))
        #expect(
            try JSONDecoder().decode(Figure.self, from: JSONEncoder().encode(Figure.disc(.init(radius: 2))))
                == .disc(.init(radius: 2)))
    }

    /// The same fields, read by the compiler's own `Decodable`.
    private struct Synthesised: Codable, Equatable {
        var text: String
        var count: Int
        var ratio: Double
        var flag: Bool
        var note: String?
        var tags: [String]
        var scores: [String: Int]
    }

    @Test func agreesWithSynthesisedCodableOnValuesAndRefusals() throws {
        var random = SeededGenerator(seed: 5)
        let good = [
            ("text", #""a\u00e9""#), ("count", "-3"), ("ratio", "2.5e-3"), ("fl\\u0061g", "true"), ("note", "null"),
            ("tags", #"["x", ""]"#), ("scores", #"{"k": 1}"#), ("other", #"{"text":[1]}"#),
        ]
        let odd = [
            "null", "1", "1.0", "1.5", "1e2", "1e999", "9223372036854775808", "false", #""s""#, "[]", "{}", "[1]",
        ]
        var accepted = 0
        for _ in 0..<600 {
            var members = good.shuffled(using: &random)
            switch Int.random(in: 0..<4, using: &random) {
            case 0: members.removeLast()
            case 1: members.append((members[0].0, try #require(odd.randomElement(using: &random))))
            default: members[0].1 = try #require(odd.randomElement(using: &random))
            }
            // These are read on purpose, where a synthesised struct refuses them.
            let isRespelled = members.contains {
                ["text", "note"].contains($0) && $1.first?.isNumber == true || [$0, $1] == ["tags", "null"]
                    || [$0, $1] == ["tags", "[1]"] || [$0, $1] == ["scores", "[]"]
            }
            if isRespelled { continue }
            let json = data("{ " + members.map { "\"\($0)\" : \($1)" }.joined(separator: " ,\n") + " }")
            let (theirs, ours) = (try? JSONDecoder().decode(Synthesised.self, from: json), try? Sample(json: json))
            #expect(
                try ours.map { try JSONDecoder().decode(Synthesised.self, from: $0.jsonData()) } == theirs,
                "\(text(json))")
            #expect((try? JSONDecoder().decode(Sample.self, from: json)) == ours, "\(text(json))")
            accepted += ours == nil ? 0 : 1
        }
        #expect((100..<500).contains(accepted))
    }
}
