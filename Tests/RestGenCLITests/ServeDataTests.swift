import Foundation
import Testing

/// What `serve --data` and fixtures say of values that the mock does not keep as they are.
struct ServeDataTests {
    private static let schema: String = """
        types:
          Stop: {fields: {city: string}}
          Pair: {fields: {first: {type: int, from: "[0]"}}}
        resources:
          Like: {path: /pages/:page/likes, fields: {note: json?}, extra: json}
          Setting: {key: none, fields: {theme: string}}
          Person:
            fields:
              homeTown: string?
              password: {type: string?, writeOnly: true}
              stops: list<Stop>?
              pair: Pair?
              balance: decimal?
              token: uuid?
              rank: {type: int, default: 3}

        """

    /// The warnings of a server that has started, and is then stopped.
    private func warnings(_ data: String, in box: Sandbox, options: [String] = []) async throws -> [String] {
        try box.write(data, to: "d.json")
        try box.write("", to: "errors")
        let errors = try FileHandle(forWritingTo: box.url("errors"))
        try await RunningServer(["s.yaml", "--data", "d.json"] + options, in: box, errors: errors).stop(with: SIGTERM)
        return try box.read("errors").split(separator: "\n").map { String($0).replacing(" warning:", with: "") }
    }

    @Test func eachLossIsNamedOnceAtItsLine() async throws {
        let data = """
            {"people": [{"id": 1.0,
            "home_town": "London",
            "password": "hunter2",
            "stops": [{"city": "A"}, {"city": "B", "zip": 1}],
            "pair": [1, 2],
            "balance": "1.50",
            "token": "123E4567-E89B-12D3-A456-426614174000",
            "rank": null},
            {"id": 2.0, "home_town": "Paris", "rank": 1, "rank": 2}],
            "setting": [{"theme": "a"}, {"theme": "b"}]}
            """
        #expect(
            try await warnings(data, in: Sandbox(["s.yaml": Self.schema])) == [
                "d.json:9:46: repeated key 'rank'; only its first value counts",
                "d.json:1:20: 'people[0].id' is 1.0, and is served as 1 (and 1 more like this)",
                "d.json:2:14: 'people[0].home_town' is dropped, since no field of the model reads it; "
                    + "did you mean 'homeTown'? (and 1 more like this)",
                "d.json:3:13: 'people[0].password' is dropped, since it is write-only",
                "d.json:4:47: 'people[0].stops[1].zip' is dropped, since no field of the model reads it",
                "d.json:5:13: 'people[0].pair[1]' is dropped, since no field of the model reads it",
                "d.json:6:12: 'people[0].balance' is a string, and is served as a number",
                "d.json:7:10: 'people[0].token' is served in its type's usual spelling, not as it is written",
                "d.json:8:9: 'people[0].rank' is null, and is served as a number",
                "d.json:10:13: 'setting[0]' is dropped, since Setting has one record and a later one replaces it",
            ])
    }

    @Test func dataThatIsKeptGivesNoWarningUntilADatabaseHidesIt() async throws {
        let box = try Sandbox(["s.yaml": Self.schema])
        let data = #"{"likes": [{"page": "a", "note": {"x": 1.0}, "other": 2}, {"page": "b"}], "people": [{}]}"#
        #expect(try await warnings(data, in: box, options: ["--db", "a.db"]) == [])
        let reason = "is not loaded, since the database is not new; a reset loads it"
        #expect(
            try await warnings(data, in: box, options: ["--db", "a.db"]) == [
                "d.json:1:12: 'likes[0]' \(reason) (and 1 more like this)", "d.json:1:86: 'people[0]' \(reason)",
            ])
    }

    @Test func aFixtureFileIsHeldToTheSameRule() async throws {
        let box = try Sandbox([
            "s.yaml": Self.schema + "    fixtures: f.json\n", "f.json": "[{\"password\": \"x\",\n\"pair\": [1, 2]}]",
        ])
        let outcome = try await box.run("restgen check s.yaml")
        #expect(outcome.status == 0)
        let start = "warning: in a fixture of 'Person', the mock drops"
        #expect(outcome.errors.contains("f.json:1:15: \(start) 'password', since it is write-only"))
        #expect(outcome.errors.contains("f.json:2:13: \(start) 'pair[1]', since no field reads it"))
        try box.write("[{\"rank\": 1,\n\"rank\": 2, \"stops\": [{\"city\": \"A\", \"zip\": 1}]}]", to: "f.json")
        let refusal = try await box.run("restgen check s.yaml")
        #expect(refusal.errors.contains("f.json:2:1: error: repeated key 'rank'"))
        #expect(refusal.errors.contains("unknown key 'zip'"))
    }
}
