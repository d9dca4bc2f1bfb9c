import RestGenEmit
import RestGenTestSupport
import Testing

@Suite struct SplittingTests {
    /// Resources of 2 to 17 fields, each with an inline enum and a parent.
    private func schema(_ numbers: some Sequence<Int>, growing grown: Int? = nil) -> String {
        let resources = numbers.map { number in
            let fields = (0..<2 + number * 7 % 16 + (number == grown ? 1 : 0)).map { "field\($0): string" }
            let parent = number == 0 ? "" : ", belongsTo: {parent: Thing0}"
            return "  Thing\(number): {fields: {kind: {enum: [a]}, \(fields.joined(separator: ", "))}\(parent)}\n"
        }
        return "resources:\n" + resources.joined()
    }

    private func files(_ yaml: String, count: Int? = nil, templates: [String: TemplateSource] = [:]) throws
        -> [GeneratedFile]
    {
        var options = GeneratorOptions(schemaFileName: "schema.yaml", templates: templates)
        options.fileCount = count
        return SwiftGenerator.generate(try load(yaml), options: options).files
    }

    private func declarations(in files: [GeneratedFile]) -> [Substring] {
        files.flatMap { $0.text.split(separator: "\n").dropFirst(5) }.sorted()
    }

    @Test func largeOutputIsSplitEvenlyAndLosesNothing() throws {
        let (split, whole) = (try files(schema(0..<100)), try files(schema(0..<100), count: 1))
        #expect(whole.map(\.name) == ["APIModels.swift", "APIRoutes.swift", "APIRecipes.swift", "APIFixtures.swift"])
        #expect(declarations(in: split) == declarations(in: whole))
        let models = split.filter { $0.name.hasPrefix("APIModels") }
        #expect(models.map(\.name) == ["APIModels.swift"] + (2...8).map { "APIModels\($0).swift" })
        let sizes = models.map(\.text.utf8.count)
        #expect(try #require(sizes.max()) * sizes.count < sizes.reduce(0, +) * 4 / 3)
    }

    @Test func aSmallEditRewritesFewFiles() throws {
        let before = Set(try files(schema(0..<100)))
        func rewritten(by edited: String) throws -> Int { try files(edited).filter { !before.contains($0) }.count }
        #expect(before.count == 14)
        for number in [3, 40, 77] {
            #expect((2...3).contains(try rewritten(by: schema(0..<100, growing: number))))
            #expect((3...6).contains(try rewritten(by: schema((0..<100).filter { $0 != number }))))
        }
    }

    @Test func filesThatAreSplitOrEmptyCompileTogether() async throws {
        let mine = TemplateSource(path: "mine", text: "{{#isFirstFile}}struct Once {}{{/isFirstFile}}")
        let models = try #require(SwiftGenerator.builtInTemplates.first { $0.name == "Models" }).text
        let templates = ["Models": TemplateSource(path: "mine", text: models + "{{> Mine}}"), "Mine": mine]
        let split = try files(schema(0..<3), count: 4, templates: templates)
        #expect(split.count == 13)
        let user = (name: "User.swift", text: "let values = (Once(), Thing2.fixture(), APIFixtures.blueprint)")
        #expect(try await SwiftCompiler(sources: split.map { ($0.name, $0.text) } + [user]).check() == "")
    }
}
