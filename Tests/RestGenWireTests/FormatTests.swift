import Foundation
import RestGenJSON
import RestGenTestSupport
import RestGenWire
import Testing

@testable import RestGenEmit

private let stored: String = #"""
    {"version":2,"name":"Zoo","basePath":"/v1","types":[
    {"name":"Kind","enum":["a","b"],"closed":true},
    {"name":"Kind","tag":"t","oneOf":[{"name":"kind","type":"Kind"},{"name":"many","type":{"map":"json"}}]},
    {"name":"Pet","fields":[{"name":"id","type":"int","readOnly":true},
      {"name":"name","from":["a",-1],"type":"string","example":"Rex","minLength":1,"maxLength":9,"pattern":"^R","unique":true},
      {"name":"ages","type":{"codec":"commaList","of":{"list":{"codec":"intString","of":"int"}}},"default":"1"},
      {"name":"tame","type":{"codec":{"table":[{"wire":"Y","value":true}]},"of":"bool"},"only":"create"},
      {"name":"born","type":{"codec":{"day":"dd/MM/yyyy"},"of":"date"}},
      {"name":"fed","type":{"codec":{"instant":"yyyy-MM-dd HH"},"of":"datetime"}},
      {"name":"toy","type":"Kind 2?","lossy":true},{"name":"motherID","from":"mother","type":"int?","min":1,"max":99}],
      "extra":"json","recipes":[{"name":"old","fields":[{"name":"id","from":"ID","type":"int"}]}]}],
    "resources":[{"name":"Pet","swiftName":"ZooPet","plural":"Pets","type":"Pet","path":"/pets","key":"id","placeholderKey":0,
      "belongsTo":[{"name":"mother","resource":"Pet","foreignKey":"motherID","onDelete":"nullify","hasOne":true}],
      "filters":[{"name":"mother","field":"motherID"}],
      "sort":{"parameter":"sort","direction":"dir","by":[{"name":"name"}]},"fixtures":2}],
    "routes":[{"resource":"Pet","name":"listByMother","kind":{"nestedList":0},"method":"GET","path":"/pets/{m}/pets",
      "params":[{"name":"m","type":"int","role":"parentKey"}],"query":[{"name":"q","type":"string?","style":"comma"}],
      "returns":{"type":{"list":"Pet"},"envelope":"data","recipe":"old","pagination":{"style":"cursor","parameter":"after",
        "size":"n","next":["data",-1,"id"],"more":"more","total":{"header":"X-Total"},"pageSize":5}},
      "auth":{"kind":"header","name":"X-Key","prefix":"Token ","optional":true},"error":"Kind"},
    {"resource":"Pet","name":"create","method":"POST","path":"/pets",
      "body":{"type":"Pet","part":"draft","encoding":"form","envelope":"pet","recipe":"old"},"auth":{"kind":"bearer"},
      "fieldErrors":"errors","fieldError":{"field":"f","message":"m"},"validationStatus":400,"status":201},
    {"name":"ping","method":"GET","path":"/ping","returns":{"type":"string","raw":true},"example":"pong"}]}
    """#

@Suite struct FormatTests {
    @Test func theStoredFormLosesNothing() throws {
        let json = try JSONValue(parsing: stored)
        let blueprint = try Blueprint(json: json)
        #expect(blueprint.json == json)
        #expect(blueprint.routes.map(\.kind) == [.nestedList(parent: 0), .action(.create), .custom])
        #expect(blueprint.routes[0].auth == .optional(.header(name: "X-Key", prefix: "Token ")))
        #expect(blueprint.routes[0].path.description == "/pets/{m}/pets")
        #expect(blueprint.field("ages", of: 0)?.shape.plain("1,2") == [1, 2])
        #expect(blueprint.field("id", of: 0)?.isOnDraft == false)
    }

    @Test(arguments: [
        (#""version":2"#, #""version":1"#, "has version 1"),
        (#""Pets","type":"Pet""#, #""Pets","type":"Cat""#, "resources[0].type must be a known type"),
        (#""Pets","type":"Pet""#, #""Pets","type":"Kind""#, "a type without fields"),
        (#""key":"id""#, #""key":"uid""#, "has no field 'uid'"),
        (#""foreignKey":"motherID""#, #""foreignKey":"x""#, "has no field 'x'"),
        (#""Pet","foreignKey""#, #""Cat","foreignKey""#, "belongsTo[0].resource must be a resource's name"),
        (#""nestedList":0"#, #""nestedList":1"#, "names no parent"),
        (#""resource":"Pet","name":"create""#, #""name":"create""#, "names no resource"),
        (#"["a",-1]"#, #"["a",99999999999]"#, "types[2].fields[1].from[1]"),
        (#""fixtures":2"#, #""fixtures":-2"#, "resources[0].fixtures"),
        (#""pageSize":5"#, #""pageSize":0"#, "pageSize"),
    ])
    func damageIsNamed(old: String, new: String, words: String) throws {
        let json = try JSONValue(parsing: stored.replacingOccurrences(of: old, with: new))
        #expect(#expect(throws: BlueprintError.self) { try Blueprint(json: json) }?.description.contains(words) == true)
    }

    @Test func anyOneChangeIsRefusedOrHarmless() throws {
        let json = try JSONValue(parsing: stored)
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

    @Test func aUnionThatIsItsOwnVariantComesToAnEnd() throws {
        let text = stored.replacingOccurrences(of: #""kind","type":"Kind""#, with: #""kind","type":"Kind 2""#)
        let types = try Blueprint(json: JSONValue(parsing: text)).definition
        for (value, words): (JSONValue, String) in [(1, "must be one of the variants"), (["t": "kind"], "is too deep")]
        {
            let faults = ValueChecker.run(as: .server, types: types) { try $0.check(value, as: .named(1)) }
                .faults
            #expect(faults.map { $0.message.hasPrefix(words) } == [true])
        }
    }

    @Test func oneNewFieldAddsOnlyItsOwnLines() throws {
        func lines(_ more: String) throws -> [String] {
            let yaml = """
                types: {Tag: {fields: {name: string, \(more) rank: int}}}
                resources:
                  Post: {fields: {state: {enum: [a, b]}, title: string}}
                  Note: {fields: {text: string}, belongsTo: {post: Post}}
                """
            return BlueprintText.lines(of: try blueprint(of: yaml).json).map { $0.trimmingCharacters(in: [","]) }
        }
        let (before, after) = (try lines(""), try lines("color: {enum: [red, blue]},"))
        #expect(after.difference(from: before).removals.isEmpty)
        #expect(
            after.filter { !before.contains($0) }.map { $0.trimmingCharacters(in: .whitespaces) } == [
                #"{"name": "color", "type": "Tag.color"}"#, #"{"name": "Tag.color", "enum": ["red", "blue"]}"#,
            ])
        #expect(after.allSatisfy { $0.count <= 108 })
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
