import RestGenJSON
import RestGenWire
import Testing

@Suite struct SeedingTests {
    @Test func foreignKeysAreValidThroughCyclesAndMissingParents() throws {
        let schema = """
            resources:
              Car: {fields: {n: int}, belongsTo: {owner: Person, maker: Maker, dealer: Dealer?}, fixtures: 9}
              Person: {fields: {id: uuid}, belongsTo: {boss: Person?, best: Car?}, hasOne: {pass: Pass}, fixtures: 4}
              Pass: {fields: {n: int}, belongsTo: {person: Person}, fixtures: 4}
              Maker: {fields: {id: string}, belongsTo: {group: Maker}}
              Dealer: {fields: {n: int}}
            """
        let all = try records(of: schema)
        func column(_ name: String, _ key: String) -> [JSONValue?] { (all[name] ?? []).map { $0[key] } }
        #expect(all.mapValues(\.count) == ["Car": 9, "Person": 4, "Pass": 4, "Maker": 1])
        #expect(Set(column("Car", "ownerId")) == Set(column("Person", "id")))
        #expect(Set(column("Car", "makerId")) == Set(column("Maker", "id")))
        #expect(column("Maker", "groupId") == column("Maker", "id") && Set(column("Car", "dealerId")) == [.null])
        #expect(Set(column("Person", "bestId")).isSubset(of: column("Car", "id")))
        #expect(Set(column("Person", "bossId").dropFirst()).isSubset(of: column("Person", "id")))
        #expect(Set(column("Pass", "personId")).count == 4)
        #expect(try records(of: schema, seed: 9)["Person"]?.map { $0["id"] } == column("Person", "id"))
        let order = try Synthesizer(blueprint: blueprint(of: schema), seed: 1).fixtures().map(\.resource)
        #expect(try #require(order.lastIndex(of: 1)) < #require(order.firstIndex(of: 0)))
    }

    @Test func listedRecordsGetKeysAndParents() throws {
        let all = try records(
            of: """
                resources:
                  Team: {fields: {id: string}, fixtures: 2}
                  Fan: {fields: {n: int}, belongsTo: {team: Team}, fixtures: [{n: 1, teamId: red}, {id: 1, n: 2, teamId: red}]}
                """)
        #expect(all["Fan"]?.map { $0["id"] } == [2, 1] && all["Team"]?.first?["id"] == "red")
    }

    @Test func aListedForeignKeyMustNameASynthesisedParent() throws {
        let schema = """
            resources:
              Team: {fields: {n: int}, fixtures: 2}
              Fan: {fields: {n: int}, belongsTo: {team: Team}, fixtures: [{n: 1, teamId: 3}]}
            """
        let expected =
            "schema.yaml:3:3: error: in the fixtures of 'Fan': 'teamID' is 3, but no fixture of 'Team' has that key"
        #expect(try diagnostics(of: schema) == [expected])
    }

    @Test func scopesComeFromFieldsParentsOrFixedValues() throws {
        let schema = """
            resources:
              Post: {fields: {n: int}, fixtures: [{id: 7, n: 1}]}
              Like: {path: "/posts/:post/:org/:year/:mood/likes", params: {post: int, year: int}, fixtures: 1,
                     fields: {mood: {type: string, example: glad}}}
            """
        let scopes = try Synthesizer(blueprint: blueprint(of: schema), seed: 1).fixtures().map(\.scope)
        #expect(scopes == [[:], ["post": "7", "org": "example", "year": "1", "mood": "glad"]])
    }
}
