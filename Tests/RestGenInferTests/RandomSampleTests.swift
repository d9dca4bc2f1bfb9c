import RestGenJSON
import RestGenMock
import RestGenTestSupport
import Testing

/// Whatever the samples, the schema passes its checks, and the mock takes every record and loses nothing of it.
struct RandomSampleTests {
    private static let keys: [String] =
        ["", " ", "a b", "a\nb", "\u{0}", "e\u{301}"]
            + #"""
            a A a_b aB a-b a.b a[0] \ _id ID Id user userId user_id userID users parent parentId children authorId page
            type Type self init class data json string none null true 1 +1 -1 2024 x-y << ? 名前 😀 ß İ fields extra
            created_at price {name} description hashValue Draft
            """#.split(whereSeparator: \.isWhitespace).map(String.init)
    private static let scalars: [JSONValue] = [
        .null, true, 1, 2, 1_700_000_000, 9_000_000_000, 1.5, "", "a", "2024-02-29", "2024-02-29T10:00:00Z",
        "https://example.com/a", "123e4567-e89b-12d3-a456-426614174000",
    ]

    private func value(depth: Int, _ random: inout SeededGenerator) -> JSONValue {
        switch Int.random(in: 0...(depth == 0 ? 0 : 4), using: &random) {
        case 3: .array((0..<Int.random(in: 0...3, using: &random)).map { _ in value(depth: depth - 1, &random) })
        case 4: .object(object(depth: depth - 1, &random))
        default: (Bool.random(using: &random) ? 1 : Self.scalars.randomElement(using: &random)) ?? .null
        }
    }

    private func object(depth: Int, _ random: inout SeededGenerator) -> JSONObject {
        let keys = Self.keys.shuffled(using: &random).prefix(Int.random(in: 0...7, using: &random))
        return JSONObject(keys.map { ($0, value(depth: depth, &random)) })
    }

    private func records(_ random: inout SeededGenerator) -> [JSONValue] {
        let usual = object(depth: 3, &random)
        return (1...Int.random(in: 1...3, using: &random)).map { id in
            var record = usual
            for (key, value) in object(depth: 2, &random) { record[key] = value }
            record["id"] = .number(JSONNumber(id))
            return .object(record)
        }
    }

    /// An absent member and a null one are the same to a model.
    private func withoutNulls(_ value: JSONValue) -> JSONValue {
        if let items = value.array { return .array(items.map(withoutNulls)) }
        guard let object = value.object else { return value }
        return .object(JSONObject(object.filter { !$0.value.isNull }.map { ($0.key, withoutNulls($0.value)) }))
    }

    @Test func databasesLoad() throws {
        var random = SeededGenerator(seed: 5)
        for _ in 0..<150 {
            let data: JSONValue = [
                "users": .array(records(&random)), "pages": .array(records(&random)),
                "settings": .object(object(depth: 2, &random)),
            ]
            let inferred = try Inferred(["db.json": "\(data)"])
            let mock = try inferred.mock(data: data)
            for (name, collection) in [("User", "users"), ("Page", "pages")] {
                let stored = withoutNulls(.array(try mock.records(of: name)))
                try #require(stored == data[collection].map(withoutNulls), "\(inferred.schema.text)")
            }
        }
    }

    @Test func anyDocumentGivesAValidSchema() throws {
        var random = SeededGenerator(seed: 6)
        for round in 0..<300 {
            var document = object(depth: 3, &random)
            document[Self.keys[round % Self.keys.count]] = .array(records(&random))
            let reply = JSONValue.array([value(depth: 3, &random)])
            let inferred = try Inferred([
                round.isMultiple(of: 2) ? "db.json" : "a.json": "\(JSONValue.object(document))",
                "things.json": "\(reply)",
            ])
            #expect(inferred.schema.resourceCount + inferred.schema.warnings.count >= 2)
        }
    }
}
