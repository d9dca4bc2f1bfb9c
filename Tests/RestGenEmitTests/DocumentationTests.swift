import Foundation
import RestGenTestSupport
import Testing

private let pages: [String] =
    ["README.md"]
    + Project.entries(of: Project.root.appendingPathComponent("docs")).map { "docs/" + $0.lastPathComponent }.filter {
        $0.hasSuffix(".md")
    }

/// A page's `swift` blocks, in order, must compile beside the blog's client; each `yaml` block must generate.
/// A block with a second word after its language, such as `swift manifest` or `yaml fragment`, is left out.
@Suite struct DocumentationTests {
    @Test(arguments: pages) func theSamplesOfAPageWork(page: String) async throws {
        let text = try contents(of: Project.root.appendingPathComponent(page))
        for schema in Self.blocks("yaml", in: text) { #expect(try !sources(of: schema).isEmpty) }
        let samples = Self.blocks("swift", in: text)
        guard !samples.isEmpty else { return }
        let blog = try sources(of: contents(of: Project.root.appendingPathComponent("Schemas/blog.yaml")))
        let main = (["import Foundation", "import RestGenRuntime"] + samples).joined(separator: "\n")
        #expect(try await SwiftCompiler(sources: blog + [("main.swift", main)]).check() == "")
    }

    @Test(arguments: pages) func theLinksOfAPageLeadToFiles(page: String) throws {
        let file = Project.root.appendingPathComponent(page)
        let targets = try contents(of: file).matches(of: /\]\(([A-Za-z.][^):#\s]*)[)#]/).map { String($0.1) }
        let missing = targets.filter {
            !FileManager.default.fileExists(atPath: file.deletingLastPathComponent().path + "/" + $0)
        }
        #expect(missing == [])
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

    private static func blocks(_ language: String, in text: String) -> [String] {
        text.components(separatedBy: "\n```\(language)\n").dropFirst().map { $0.components(separatedBy: "\n```")[0] }
    }
}
