import RestGenJSON
import Testing

struct WarningTests {
    private func warnings(_ text: String) throws -> [String] {
        try Inferred(["items.json": text]).schema.warnings.map { $0.description.replacing(" warning:", with: "") }
    }

    @Test func wholeNumbersWithAPointAreStillKeys() throws {
        let data = #"{"users": [{"id": 1.0, "name": "a"}], "posts": [{"id": 2e0, "user_id": 1.0, "rank": 1.0}]}"#
        let inferred = try Inferred(["db.json": data])
        #expect(inferred["resources.User.key"] == nil && inferred["resources.User.fields.id.type"] == "int")
        #expect(inferred["resources.Post.belongsTo.user"] == "User")
        #expect(inferred["resources.Post.fields.rank"] == "double")
        #expect(
            inferred.schema.warnings.map(\.message) == [
                "'id' is written as 1.0, and is taken for a whole number",
                "'id' is written as 2e0, and is taken for a whole number",
                "'user_id' is written as 1.0, and is taken for a whole number",
            ])
        #expect(try inferred.mock(data: JSONValue(parsing: data)).records(of: "Post").first?["id"]?.description == "2")
    }

    @Test(arguments: [
        ("1", "1", "a later record has this value too"), ("1", "null", "some records lack it"),
        ("1.5", "2", "its values are not all strings or all 64-bit whole numbers"),
        ("1", #""b""#, "its values are not all strings or all 64-bit whole numbers"),
        (#""..""#, #""b""#, "this value cannot stand in a URL"),
    ])
    func anIDThatIsPassedOverIsNamed(first: String, second: String, reason: String) throws {
        let text = "[\n{\"id\": \(first), \"name\": \"a\"},\n{\"id\": \(second), \"name\": \"b\"}]"
        #expect(try warnings(text) == ["items.json:2:2: 'id' is not the key of Item, since \(reason)"])
    }

    @Test func repeatedKeysAreNamedAtAnyDepthAndInAnyLine() throws {
        let lines = #"""
            {"id": 1, "a": [[], {"b": 1, "\u0062": "x"}], "c": {}}
            {"id": 2, "c": {"b": 1}, "id": 3, "id": 4}
            """#
        #expect(
            try warnings(lines) == [
                "items.json:1:30: repeated key 'b'; only its first value counts",
                "items.json:2:26: repeated key 'id'; only its first value counts (and 1 more like this)",
            ])
    }

    @Test func whatTheSchemaLeavesOutOrRoundsIsNamed() throws {
        let page = #"""
            {"count": 1, "next": null, "previous": null,
            "included": [1], "results": [{"id": 1, "at": "2024-01-01T00:00:00.123456000Z", "log": {
            "times": ["2024-01-01T00:00:00.123456789Z"]}}]}
            """#
        #expect(
            try warnings(page).map { $0.prefix(45) } == [
                "items.json:2:1: 'included' lies beside the re", "items.json:3:1: 'times' is finer than the mic",
            ])
    }
}
