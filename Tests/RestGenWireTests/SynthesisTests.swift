import RestGenJSON
import RestGenWire
import Testing

@Suite struct SynthesisTests {
    /// The schema's own checker, which shares no code with the synthesizer but the codecs, must accept the records.
    private func checked(_ fields: String, count: Int = 30, before: String = "") throws -> [JSONValue] {
        let head = "\(before)\nresources:\n  Person:\n    fields: {\(fields)}\n    fixtures: "
        let made = try #require(records(of: head + "\(count)")["Person"])
        _ = try load(head + JSONValue.array(made).description)
        return made
    }

    @Test func aRecursiveModelIsRepeatableFiniteAndValid() throws {
        let fields = "name: {type: string, example: Ada}, partner: 'Person?', age: int"
        let made = try checked(fields)
        #expect(try made == checked(fields))
        #expect(made.map { $0["id"]?.int } == Array(1...30))
        #expect(made.allSatisfy { $0["name"] == "Ada" && $0["partner"] != nil })
        let schema = "resources: {A: {fields: {title: string}, fixtures: 3}}"
        #expect(try records(of: schema, seed: 1) != records(of: schema, seed: 2))
    }

    @Test func valuesSuitTheirNames() throws {
        let fields =
            "name: string, email: string, title: string, avatar_url: url, color: string, slug: string, "
            + "latitude: double, price: decimal, createdAt: datetime, updatedAt: datetime"
        for record in try checked(fields) {
            func text(_ key: String) -> String { record[key]?.string ?? "" }
            #expect(text("email") == text("name").lowercased().replacing(" ", with: ".") + "@example.com")
            #expect(text("title").split(separator: " ").count > 3 && text("avatar_url").hasSuffix(".png"))
            #expect(text("color").wholeMatch(of: /#[0-9a-f]{6}/) != nil && text("slug").contains(/^[a-z]+-[a-z]+$/))
            #expect(abs(record["latitude"]?.double ?? 99) <= 90 && record["price"]?.description.count ?? 9 <= 6)
            #expect(text("createdAt") < text("updatedAt"))
        }
    }

    @Test(arguments: [
        "type: int, min: 1000", "type: int, max: -5", "type: int, min: -20, max: 12", "type: int, min: 0.5, max: 40.5",
        "type: int64, min: 9223372036854775700", "type: int64, max: -9223372036854775700",
        "type: double, min: 0.001, max: 0.002", "type: decimal, min: 900", "type: string, maxLength: 2",
        "type: string, minLength: 300, maxLength: 301", "type: string, example: x", "type: uuid", "type: date",
        "type: url, maxLength: 20", "type: 'list<int>', minLength: 5, transform: [commaList, intString]",
        "type: 'map<string>', minLength: 20", "type: datetime, transform: epochSeconds",
        "type: 'url?', transform: emptyAsNull", "type: data, transform: base64url",
        #"type: string, pattern: '^[A-Z]{2}-\d{4}$'"#, #"type: string, pattern: '^(\w+\s?)*$', minLength: 40"#,
        #"type: string, pattern: '^[^@\s]+@[^@\s]+\.[a-z]{2,}$', maxLength: 12"#,
        #"type: string, pattern: '^(?=.*\d)(?=.*[A-Z])(?=.*[!#]).{8,}$'"#, "type: string, pattern: 'a|b', minLength: 9",
        #"type: string, pattern: '^v(0|[1-9]\d*)(\.\d+){2}$'"#, "type: url, pattern: '^https://a[.]test/[a-z]+$'",
        #"type: string, pattern: '^([a-z]{3})-\1$'"#, #"type: string, pattern: '^\p{Cyrillic}{4}$'"#,
    ])
    func constraintsAreMet(field: String) throws {
        let fields = "x: {\(field)}, y: {\(field), unique: true}"
        #expect(try checked(fields).count == 30)
        let blueprint = try blueprint(of: "resources: {Person: {fields: {\(fields)}}}")
        let (unique, synthesizer) = (
            try #require(blueprint.field("y", of: 0)), Synthesizer(blueprint: blueprint, seed: 1)
        )
        #expect(Set((0...20).map { synthesizer.value(for: unique, in: "Person", salt: $0) }).count == 21)
    }

    @Test func pathsDoNotSpoilEachOther() throws {
        let fields = """
            a: {type: int, from: "v[0]"}, b: {type: bool, from: "v[-1]"}, pet: "Pet?", \
            petID: {type: int, from: pet.id, readOnly: true}
            """
        let made = try checked(fields, before: "types: {Pet: {fields: {id: int, name: string}}}")
        #expect(made.allSatisfy { $0["v"]?.array?.count == 2 && $0["pet"]?["name"] != nil })
    }

    @Test func aHugeCyclicSchemaGivesSmallValues() throws {
        let types = (0..<200).map { type in
            let links = (1...12).map {
                "f\($0): '\($0 % 3 == 0 ? "[U\((type + $0) % 200)]" : "T\((type + $0 * 7) % 200)?")'"
            }
            return "T\(type): {fields: {id: string, u: U\((type + 1) % 200), \(links.joined(separator: ", "))}}, "
                + "U\(type): {oneOf: {full: T\(type), id: string}}"
        }
        let made = try checked("root: T0", count: 3, before: "types: {\(types.joined(separator: ", "))}")
        #expect(made.allSatisfy { $0.description.utf8.count < 10_000 })
    }

    @Test func whatCannotBeMetIsReportedAtItsLine() throws {
        let schema = "resources:\n  A:\n    fields:\n      x: {type: string, pattern: '^(?=aa)..$'}\n"
        #expect(try diagnostics(of: schema).map { $0.hasPrefix("schema.yaml:4:7: warning: no value") } == [true])
        #expect(
            try diagnostics(of: schema + "    fixtures: 1").contains { $0.contains(":2:3: error: in the fixtures") })
        #expect(try diagnostics(of: schema.replacing("type:", with: "example: aa, type:") + "    fixtures: 2") == [])
        let flags = "resources: {A: {fields: {x: {type: bool, unique: true}}, fixtures: 3}}"
        #expect(try diagnostics(of: flags).map { $0.contains("only 2 distinct values of 'x'") } == [true])
    }
}
