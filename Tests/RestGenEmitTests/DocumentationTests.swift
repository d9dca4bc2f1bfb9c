import Foundation
import RestGenTestSupport
import Testing

/// A page's `swift` blocks, in order, must compile beside the blog's client; each `yaml` block must generate.
/// A block with a second word after its language, such as `swift manifest` or `yaml fragment`, is left out.
/// One marked `yaml schema` takes the place of the blog.
@Suite struct DocumentationTests {
    @Test(arguments: ManualPage.paths) func theSamplesOfAPageWork(path: String) async throws {
        let page = try ManualPage(Project.root.appendingPathComponent(path))
        for schema in page.samples("yaml") { #expect(try !sources(of: schema).isEmpty) }
        let samples = page.samples("swift")
        guard !samples.isEmpty else { return }
        let own = page.blocks.first { $0.label == "schema" }?.text
        let client = try sources(of: own ?? contents(of: Project.root.appendingPathComponent("Schemas/blog.yaml")))
        let main = (["import Foundation", "import RestGenRuntime"] + samples).joined(separator: "\n")
        #expect(try await SwiftCompiler(sources: client + [("main.swift", main)]).check() == "")
    }

    @Test(arguments: ManualPage.paths) func theLinksOfAPageResolve(path: String) throws {
        let file = Project.root.appendingPathComponent(path)
        let page = try ManualPage(file)
        let links = page.links.map { $0.hasPrefix("#") ? file.lastPathComponent + $0 : $0 }
        #expect(try links.filter { try !Self.resolves($0, from: file.deletingLastPathComponent()) } == [])
        #expect(Set(page.anchors).count == page.anchors.count, "a link cannot tell two headings of one name apart")
    }

    /// The starter schema and the generated files take their text from `Sources/` and `Templates/`.
    @Test func thePagesThatOtherFilesNameExist() throws {
        let folders = [
            ".ci", ".github", "Benchmarks", "Examples", "Fuzz/Targets", "Plugins", "Schemas", "Scripts", "Sources",
            "Templates",
        ]
        let files =
            folders.flatMap { Project.files(below: Project.root.appendingPathComponent($0)) }
            .filter { !$0.path.dropFirst(Project.root.path.count).contains("/.build/") }
            + ["Makefile", "Package.swift"].map { Project.root.appendingPathComponent($0) }
        var mentions = 0
        for file in files where try file.resourceValues(forKeys: [.isRegularFileKey]).isRegularFile == true {
            let text = String(decoding: try Data(contentsOf: file), as: UTF8.self)
            guard text.contains(".md") else { continue }
            for match in text.matches(of: /(?:docs\/[a-z-]+|README|CONTRIBUTING|CHANGELOG)\.md(?:#[a-z0-9-]+)?/) {
                mentions += 1
                #expect(try Self.resolves(String(match.output), from: Project.root), "in \(file.path)")
            }
        }
        #expect(mentions > 0)
    }

    @Test func theREADMELeadsToEveryPage() throws {
        let links = try ManualPage(Project.root.appendingPathComponent("README.md")).links
        #expect(ManualPage.paths.filter { $0 != "README.md" && !links.contains($0) } == [])
    }

    @Test func everySampleSchemaCompiles() async throws {
        let schemas = Project.entries(of: Project.root.appendingPathComponent("Schemas")).filter {
            $0.pathExtension == "yaml"
        }
        try #require(schemas.count >= 6)
        for schema in schemas {
            #expect(
                try await SwiftCompiler(sources: sources(of: contents(of: schema))).check(flags: xcodeDefaults) == "")
        }
    }

    private static func resolves(_ link: String, from folder: URL) throws -> Bool {
        let parts = link.components(separatedBy: "#")
        let file = folder.appendingPathComponent(parts[0])
        guard FileManager.default.fileExists(atPath: file.path) else { return false }
        return try parts.count == 1 || ManualPage(file).anchors.contains(parts[1])
    }
}
