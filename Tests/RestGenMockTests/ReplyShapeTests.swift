import RestGenMock
import Testing

/// A reply is of the type that its route declares, whatever the request was.
struct ReplyShapeTests {
    @Test func aTagIsNotOneOfAVariantsExtraKeys() throws {
        let mock = try MockServer(
            yaml: """
                types: {Counts: {fields: {total: int}, extra: int}}
                resources: {Box: {fields: {part: {oneOf: {counts: Counts, sizes: map<int>}, tag: kind}}}}
                """)
        for part: JSONValue in [["kind": "counts", "total": 2, "red": 1], ["kind": "sizes", "s": 1]] {
            #expect(try mock.call("POST /boxes", #"{"part": \#(part)}"#).json["part"] == part)
        }
        #expect(try mock.call("POST /boxes", #"{"part": {"kind": "sizes", "s": "x"}}"#).status == 422)
    }

    @Test(
        arguments: [
            ("map<list<string>>", ["error": ["there is no Box with the id 1"]]), ("map<int>", [:]),
            ("{fields: {error: bool?}}", ["cause": "there is no Box with the id 1"]),
            ("{fields: {code: int}, extra: int}", ["code": 404]),
        ] as [(String, JSONValue)])
    func aMessageGoesOnlyWhereTheErrorTypeHasRoom(type: String, body: JSONValue) throws {
        let mock = try MockServer(yaml: "api: {error: \(type)}\nresources: {Box: {fields: {name: string}}}")
        #expect(try mock.call("GET /boxes/1").json == body)
    }

    @Test func aNewKeyIsOneThatItsTransformerCanSpell() throws {
        let mock = try MockServer(
            yaml: """
                transformers: {tier: {map: {gold: 1, silver: 5}}}
                resources: {Plan: {fields: {id: {type: int, transform: tier, readOnly: true}, name: string?}}}
                """)
        #expect(try (1...3).map { _ in try mock.call("POST /plans", "{}").status } == [201, 201, 409])
        #expect(try mock.call("GET /plans").column("id") == ["gold", "silver"])
    }

    @Test func aBadPageOfAMadeUpListIsRefused() throws {
        let mock = try MockServer(yaml: "routes: {words: {route: GET /words, returns: list<string>, pagination: page}}")
        #expect(try mock.call("GET /words?page=0").status == 400)
    }

    @Test(arguments: [
        ("at", "2024-02-29T09:30:00.5+01:00", "2024-02-29T09:30:00.5+01:00"),
        ("at", "2024-02-29 09:30:00Z", "2024-02-29T09:30:00Z"),
        ("at", "2024-02-29T09:30:00+01", "2024-02-29T08:30:00Z"),
        ("at", "2024-02-29T09:30:60Z", "2024-02-29T09:31:00Z"),
        ("link", "https://example.com/a b", "https://example.com/a%20b"),
    ])
    func aLooseSpellingComesBackAsTheStandardOne(key: String, sent: String, kept: String) throws {
        let mock = try MockServer(yaml: "resources: {Box: {fields: {at: datetime?, link: url?}}}")
        #expect(try mock.call("POST /boxes", #"{"\#(key)": "\#(sent)"}"#).json[key] == .string(kept))
    }
}
