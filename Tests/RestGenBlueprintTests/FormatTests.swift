import Foundation
import RestGenBlueprint
import RestGenJSON
import RestGenTestSupport
import Testing

/// Apps hold text like this in their sources. It must never be edited.
private let versionOne: String = #"""
    {"version":1,"name":"Zoo","basePath":"/v1","types":[
    {"enum":["a","b"],"closed":true},
    {"oneOf":[{"name":"kind","shape":0},{"name":"many","shape":{"map":"json"}}],"tag":"t"},
    {"name":"Pet","fields":[{"name":"id","shape":"int","on":"m"},
      {"name":"name","path":["a",-1],"shape":"string","example":"Rex","minLength":1,"maxLength":9,"pattern":"^R","unique":true},
      {"name":"ages","shape":{"codec":"commaList","of":{"list":{"codec":"intString","of":"int"}}},"default":"1"},
      {"name":"tame","shape":{"codec":{"table":[{"wire":"Y","value":true}]},"of":"bool"}},
      {"name":"born","shape":{"codec":{"day":"dd/MM/yyyy"},"of":"date"}},
      {"name":"fed","shape":{"codec":{"instant":"yyyy-MM-dd HH"},"of":"datetime"}},
      {"name":"toy","shape":{"optional":1}},{"name":"motherID","path":"mother","shape":"int?","min":1,"max":99}],
      "extra":"json","recipes":[{"name":"old","fields":[{"name":"id","path":"ID","shape":"int"}]}]}],
    "resources":[{"name":"Pet","swiftName":"ZooPet","plural":"Pets","type":2,"path":["/pets"],"key":"id","placeholderKey":0,
      "parents":[{"name":"mother","resource":0,"foreignKey":"motherID","onDelete":"nullify","hasOne":true}],
      "filters":[{"name":"mother","field":"motherID"}],
      "sort":{"parameter":"sort","direction":"dir","options":[{"name":"name"}]},"fixtures":2}],
    "routes":[{"name":"listByMother","kind":"nestedList","parent":0,"resource":0,"method":"GET","path":["/pets/","m","/pets"],
      "placeholders":[{"name":"m","shape":"int","role":"parentKey"}],"query":[{"name":"q","shape":"string?","commas":true}],
      "result":{"shape":{"list":2},"envelope":"data","recipe":"old","pagination":{"style":"cursor","parameter":"after",
        "size":"n","next":["data",-1,"id"],"more":"more","total":{"header":"X-Total"},"pageSize":5}},
      "auth":{"kind":"header","name":"X-Key","prefix":"Token ","optional":true},"error":0},
    {"name":"create","resource":0,"method":"POST","path":["/pets"],
      "body":{"shape":2,"part":"draft","encoding":"form","envelope":"pet","recipe":"old"},"auth":{"kind":"bearer"},
      "fieldErrors":{"at":"errors","field":"f","message":"m"},"validationStatus":400,"status":201},
    {"name":"ping","kind":"custom","method":"GET","path":["/ping"],"result":{"shape":"string","raw":true},"example":"pong"}]}
    """#

@Suite struct FormatTests {
    @Test func versionOneStillOpensAndLosesNothing() throws {
        let json = try JSONValue(parsing: versionOne)
        let blueprint = try Blueprint(json: json)
        #expect(blueprint.json == json)
        #expect(blueprint.routes.map(\.kind) == [.nestedList(parent: 0), .action(.create), .custom])
        #expect(blueprint.routes[0].auth == .optional(.header(name: "X-Key", prefix: "Token ")))
        #expect(blueprint.routes[0].path.description == "/pets/{m}/pets")
        #expect(blueprint.field("ages", of: 0)?.shape.plain("1,2") == [1, 2])
        #expect(blueprint.field("id", of: 0)?.isOnDraft == false)
    }

    @Test(arguments: [
        (#""version":1"#, #""version":2"#, "has version 2"),
        (#""type":2"#, #""type":3"#, "resources[0].type must be the index of a type"),
        (#""type":2"#, #""type":0"#, "a type without fields"),
        (#""key":"id""#, #""key":"uid""#, "has no field 'uid'"),
        (#""foreignKey":"motherID""#, #""foreignKey":"x""#, "has no field 'x'"),
        (#""resource":0,"foreignKey""#, #""resource":1,"foreignKey""#, "no resource with a key"),
        (#""parent":0"#, #""parent":1"#, "names no parent"),
        (#""create","resource":0"#, #""create""#, "names no resource"),
        (#""kind","shape":0"#, #""kind","shape":1"#, "is its own"),
        (#"["a",-1]"#, #"["a",99999999999]"#, "types[2].fields[1].path[1]"),
        (#""fixtures":2"#, #""fixtures":-2"#, "resources[0].fixtures"),
        (#""pageSize":5"#, #""pageSize":0"#, "pageSize"),
    ])
    func damageIsNamed(old: String, new: String, words: String) throws {
        let json = try JSONValue(parsing: versionOne.replacingOccurrences(of: old, with: new))
        #expect(#expect(throws: BlueprintError.self) { try Blueprint(json: json) }?.description.contains(words) == true)
    }

    @Test func anyOneChangeIsRefusedOrHarmless() throws {
        let json = try JSONValue(parsing: versionOne)
        func paths(in value: JSONValue, _ steps: [JSONPath.Step]) -> [JSONPath] {
            [JSONPath(steps: steps)] + (value.object ?? [:]).flatMap { paths(in: $0.value, steps + [.key($0.key)]) }
                + (value.array ?? []).enumerated().flatMap { paths(in: $1, steps + [.index($0)]) }
        }
        var (opened, refused) = (0, 0)
        for path in paths(in: json, []) {
            for value: JSONValue in [.null, -1, 2, .number(JSONNumber(Int64.max)), "", [], [:]] {
                var damaged = json
                damaged.set(value, at: path)
                guard let blueprint = try? Blueprint(json: damaged) else {
                    refused += 1
                    continue
                }
                opened += 1
                _ = try? Synthesizer(blueprint: blueprint, seed: 1).fixtures()
            }
        }
        #expect(opened > 0 && refused > opened)
    }

    @Test func everySampleSchemaSurvivesTheStoredForm() throws {
        let cases = Project.entries(of: Project.root.appendingPathComponent("Tests/RestGenEmitTests/Cases"))
        let files =
            Project.entries(of: Project.root.appendingPathComponent("Schemas")).filter { $0.pathExtension == "yaml" }
            + cases.map { $0.appendingPathComponent("schema.yaml") }
        try #require(files.count > 20)
        for file in files {
            let json = try blueprint(of: String(contentsOf: file, encoding: .utf8)).json
            #expect(try Blueprint(json: JSONValue(parsing: json.description)).json == json, "\(file.path)")
        }
    }
}
