import Foundation
import RestGenEmit
import RestGenJSON
import RestGenSchema
import RestGenTestSupport
import Testing

private let schemaFiles: [String] =
    Project.entries(of: Project.root.appendingPathComponent("Schemas")).filter { $0.pathExtension == "yaml" }.map {
        "Schemas/" + $0.lastPathComponent
    }

/// The emitter's cases get the same checks in `CaseTests`, where they are compiled anyway.
@Suite struct FixtureTests {
    @Test(arguments: schemaFiles) func synthesisedValuesDecode(file: String) async throws {
        _ = try await run(contents(of: Project.root.appendingPathComponent(file)), then: "")
    }

    @Test func defaultsSuitAMockAndNoTextEscapesTheBlueprint() async throws {
        let schema = ###"""
            api: {name: Odd}
            transformers: {region: {wire: string, swift: Locale.Region}, yesNo: {map: {Y: true}}}
            types:
              Tree: {oneOf: {pair: Pair, leaf: int}}
              Pair: {fields: {left: Tree, more: {type: [Tree], minLength: 2}}}
            resources:
              Owner:
                fields: {id: {type: string, readOnly: true}, note: string, home: {transform: region}}
                fixtures: [{id: new, note: "\"\"\"# \\#(boom) \\##n \u202E\u2028\x7F\0\r\n\U000E0001 {{x}}", home: PT}]
              Pet:
                fields:
                  fixture: Pair
                  default: {type: string, deprecated: true, pattern: '^\d{3}$'}
                  tame: {type: bool, transform: yesNo}
                  tag: {type: string?, unique: true}
                belongsTo: {owner: Owner, mother: Pet?}
                extra: json
                fixtures: 2
            """###
        let use = """
            let (pet, owner) = (Pet.fixture(), Owner.fixture(home: .portugal))
            print(pet.id, pet.ownerID, pet.motherID == nil, pet.tag == nil, pet.fixture.more.count, owner.id)
            """
        #expect(try await run(schema, then: use) == "0 new true true 2 new1\n")
    }

    private func run(_ schema: String, then statements: String) async throws -> String {
        let compiler = try SwiftCompiler(
            sources: sources(of: schema) + [
                ("main.swift", "import Foundation\ncheckFixtures()\n" + statements), FixtureCheck(schema).source,
            ])
        try #require(await compiler.build() == "")
        let outcome = try await compiler.run()
        #expect(outcome.status == 0, "\(outcome.output)")
        return outcome.output
    }
}
