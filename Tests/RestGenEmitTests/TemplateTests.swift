import Foundation
import RestGenEmit
import RestGenTestSupport
import Testing

@Suite struct TemplateTests {
    private func generate(_ templates: [String: String], file: String = "a.yaml") throws -> GeneratedOutput {
        let sources = templates.reduce(into: [String: TemplateSource]()) {
            $0[$1.key] = .init(path: "mine/\($1.key)", text: $1.value)
        }
        let api = try load("{api: {name: Shop}, types: {Size: {enum: [s]}, Box: {fields: {size: Size}}}}")
        return SwiftGenerator.generate(api, options: GeneratorOptions(schemaFileName: file, templates: sources))
    }

    @Test func theBuiltInTemplatesAreThoseOfTheFolder() throws {
        let files = Project.entries(of: Project.root.appendingPathComponent("Templates"))
        let (builtIn, hint) = (SwiftGenerator.builtInTemplates, "run 'make templates'" as Comment)
        #expect(builtIn.map { $0.name + ".mustache" } == files.map(\.lastPathComponent), hint)
        #expect(try builtIn.map(\.text) == files.map(contents), hint)
    }

    @Test func oneTemplateIsReplacedAndTheRestAreKept() throws {
        let models = try generate(["Enum": "{{> Mine}}", "Mine": "// {{api}} has {{name}}\n"]).files[0].text
        #expect(models.contains("\n// Shop has Size\n") && models.contains("struct Box: RESTModel"))
    }

    @Test func aTemplateCanAddAStoredProperty() async throws {
        let usual = try #require(SwiftGenerator.builtInTemplates.first { $0.name == "Struct" }).text
        let files = try generate(["Struct": usual.replacing("{{#key}}", with: "    var isSeen: Bool = true\n{{#key}}")])
            .files
        let program = #"let box = try Box(jsonValue: ["size": "s"]); print(box.isSeen, try box.jsonValue())"#
        let compiler = try SwiftCompiler(
            sources: files.map { ($0.name, $0.text) } + [("main.swift", "import RestGenRuntime\n" + program)])
        try #require(try await compiler.build() == "")
        #expect(try await compiler.run().output == "true {\"size\":\"s\"}\n")
    }

    @Test func anUnknownVariableIsAnErrorInTheUsersFile() throws {
        let output = try generate(["Header": "\n  {{nmae}}"])
        #expect(output.files.isEmpty)
        #expect(
            output.diagnostics.first?.description.hasPrefix("mine/Header:2:3: error: unknown variable 'nmae'") == true)
    }

    @Test(arguments: ["a.yaml", "odd \" for the API X. Do not edit.\nlet x = 1"])
    func everyFileNamesItsSchemaOnItsFirstLine(file: String) throws {
        let files = try generate(["Models": ""], file: file).files
        #expect(
            files.map(\.name) == ["ShopModels.swift", "ShopRoutes.swift", "ShopRecipes.swift", "ShopFixtures.swift"])
        for generated in files {
            let owner = try #require(GeneratedHeader.owner(of: generated.text))
            #expect(owner == (file, "Shop"))
        }
        #expect(GeneratedHeader.owner(of: "// Mine\n" + files[0].text) == nil)
    }
}
