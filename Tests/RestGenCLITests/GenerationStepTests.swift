import Foundation
import Testing

/// What the build plugin tells SwiftPM. `Scripts/test-consumer` runs the plugins themselves.
struct GenerationStepTests {
    private func steps(_ paths: [String], in box: Sandbox) -> [GenerationStep] {
        GenerationStep.all(for: paths.map(box.url), unclaimed: paths.map(box.url), workFolder: box.url("work"))
    }

    @Test func namesComeFromFileNamesAndAreUniqueIgnoringCaseAndFolder() throws {
        let files = [
            "restgen.yaml", "b/restgen.json", "timeline.restgen.yml", "time-line.restgen.yaml", "shop.restgen.yaml",
            "Views/ShopRoutes.swift", "other.yaml", "notrestgen.yaml", "restgen.txt", "._shop.restgen.yaml",
        ]
        let box = try Sandbox()
        let names = steps(files, in: box).compactMap(\.outputs.first?.lastPathComponent)
        #expect(names == ["API", "API2", "Shop2", "TimeLine", "Timeline2"].map { $0 + "Models.swift" })
        #expect(steps(files.reversed(), in: box).map(\.outputs) == steps(files, in: box).map(\.outputs))
    }

    @Test func theToolWritesExactlyTheDeclaredOutputs() async throws {
        let box = try Sandbox([
            "my api.restgen.yaml": Sandbox.schema + "types:\n  Timeline: {enum: [a]}\n  TimeLine: {enum: [b]}\n",
            "restgen-templates/Recipes.mustache": "// mine\n",
        ])
        let step = try #require(steps(["my api.restgen.yaml"], in: box).first)
        try step.writeInputList()
        let outcome = try await box.run(#"restgen generate "$@""#, arguments: step.arguments)
        #expect(outcome.status == 0)
        let folder = "work/" + (try #require(box.names(in: "work").first))
        #expect(try box.names(in: folder).map { box.url("\(folder)/\($0)").path } == step.outputs.map(\.path).sorted())
        #expect(try box.read("\(folder)/MyApiRecipes.swift").hasSuffix("// mine\n"))
    }

    @Test func theNumberOfOutputsFollowsTheSizeOfWhatDeclaresTypes() async throws {
        let padding = "# " + String(repeating: "x", count: 10_000) + "\n"
        let box = try Sandbox([
            "large.restgen.yaml": "include: [types.yaml]\n",
            "types.yaml": Sandbox.schema + "types: {Poll: {fields: {responses: int}}}\n" + padding,
            "records.restgen.yaml": Sandbox.schema + "    fixtures: items.yaml\n", "items.yaml": "[]\n" + padding,
            "spec.restgen.yaml": "openapi: 3.1.0\nresponses:\n" + String(repeating: padding, count: 10),
        ])
        let steps = steps(["large.restgen.yaml", "records.restgen.yaml", "spec.restgen.yaml"], in: box)
        #expect(steps.map(\.outputs.count) == [13, 4, 7])
        try steps[0].writeInputList()
        #expect(try await box.run(#"restgen generate "$@""#, arguments: steps[0].arguments).status == 0)
        #expect(
            try box.names(in: "work/Large.large.restgen.yaml") == steps[0].outputs.map(\.lastPathComponent).sorted())
    }

    /// A build runs a step again when one of its inputs has changed, and the list is one of them.
    @Test(arguments: [
        ["App/restgen.yaml": Sandbox.schema + "include: [../later.yaml]\n", "later.yaml": "types: {A: {enum: [a]}}"],
        ["App/restgen.yaml": Sandbox.schema + "    fixtures: items.txt\n", "App/items.txt": "[]"],
        ["App/restgen-templates/Recipes.mustache": "// mine\n"],
        [
            "App/restgen.yaml": "import: known.yaml\n", "a pet.yaml": "properties: {name: {type: string}}",
            "App/known.yaml": "openapi: 3.1.0\ninfo: {title: A, version: '1'}\npaths: {}\n"
                + "components: {schemas: {Pet: {$ref: ../a%20pet.yaml}}}",
        ],
    ])
    func aStepThatReadsAnUndeclaredFileRunsInEveryBuild(changes: [String: String]) async throws {
        let box = try Sandbox([
            "App/restgen.yaml": Sandbox.schema + "include: [known.yaml]\n", "App/known.yaml": "types: {B: {enum: [b]}}",
            "App/restgen-templates/README": "",
        ])
        let step = try #require(steps(["App/restgen.yaml"], in: box).first)
        func renewsItsList() async throws -> Bool {
            try step.writeInputList()
            let list = "work/" + step.inputList.lastPathComponent
            let before = try box.inode(list)
            let outcome = try await box.run(#"restgen generate "$@""#, arguments: step.arguments)
            #expect(outcome.status == 0, "\(outcome.errors)")
            return try box.inode(list) != before
        }
        #expect(try await !renewsItsList())
        for (path, text) in changes { try box.write(text, to: path) }
        #expect(try await [renewsItsList(), renewsItsList()] == [true, true])
    }

    @Test func filesThatASchemaMayComeToIncludeAreInputs() throws {
        let box = try Sandbox([:])
        let step = steps(["a.restgen.yaml", "b.restgen.yaml", "later.yaml", "notes.txt"], in: box).first
        #expect(step?.inputs.map(\.lastPathComponent) == ["a.restgen.yaml", "later.yaml"])
    }

    @Test func includesFixturesAndTemplatesAreInputs() throws {
        let box = try Sandbox([
            "App/restgen.yaml": "include: [parts/pet.yaml,'../common/my types.yml', gone.yaml]\npath: /other.json\n",
            "App/data/pets.json": "[]", "App/other.json": "{}", "App/restgen-templates/Models.mustache": "",
            "common/my types.yml": "include:\r\n  - deep.json # why\r\n", "common/deep.json": "{}",
        ])
        try box.write(
            "include: [../restgen.yaml]\nfixtures: \"../data/pets.json\"\n", to: "App/parts/pet.yaml", encoding: .utf16)
        let expected = [
            "App/data/pets.json", "App/parts/pet.yaml", "App/restgen-templates",
            "App/restgen-templates/Models.mustache", "App/restgen.yaml",
            "common/deep.json", "common/my types.yml",
        ]
        let inputs = steps(["App/restgen.yaml"], in: box).flatMap(\.inputs).map(\.path)
        #expect(inputs.sorted() == expected.map { box.url($0).path })
    }
}
