import Foundation
import RestGenTestSupport
import Testing

/// Uses every identifier of the templates, the emitter's output and the runtime as a name in a schema.
@Suite struct IdentifierReuseTests {
    private func identifiers(in folders: String...) throws -> [String] {
        var words: Set<String> = []
        for file in folders.flatMap({ Project.files(below: Project.root.appendingPathComponent($0)) })
        where file.pathExtension != "md" {
            for line in try contents(of: file).split(separator: "\n")
            where !line.drop(while: \.isWhitespace).hasPrefix("//") {
                let runs = line.utf8.split { !($0 == 0x5F || ($0 | 0x20) &- 0x61 < 26 || $0 &- 0x30 < 10) }
                words.formUnion(runs.map { String(decoding: $0, as: UTF8.self) }.filter { $0.first?.isNumber == false })
            }
        }
        return words.sorted()
    }

    private func chunks(_ words: [String]) -> [[String]] {
        stride(from: 0, to: words.count, by: 60).map { words.dropFirst($0).prefix(60).map { "\"\($0)\"" } }
    }

    @Test func asFieldCaseAndTypeNames() async throws {
        let words = try identifiers(
            in: "Templates", "Sources/RestGenRuntime", "Sources/RestGenJSON",
            "Tests/RestGenEmitTests/Cases/blog/expected")
        try #require(words.count > 1000)
        let blog = try contents(of: Project.root.appendingPathComponent("Schemas/blog.yaml"))
        let own = Set(try load(blog).types.map(\.name))
        var types = words.filter { !own.contains($0) }.map {
            // Aliases claim a name just as structs do, and compile far sooner.
            $0.first?.isUppercase == true ? "  \"\($0)\": {fields: {}}" : "  \"\($0)\": STRING"
        }
        // The blog needs these built-in types, which a type of that very name would hide.
        let builtIn: Set<String> = ["string", "int", "url", "datetime", "list", "map"]
        types.removeAll { line in builtIn.contains { line.hasPrefix("  \"\($0)\"") } }
        types += builtIn.sorted().map { "  \"\($0)_\": STRING" }
        for (index, chunk) in chunks(words).enumerated() {
            let fields = chunk.enumerated().map { "\($1): {type: INT, from: k\($0)}" }.joined(separator: ", ")
            let variants = chunk.map { "\($0): INT" }.joined(separator: ", ")
            types += [
                "  Fields\(index): {fields: {\(fields)}}", "  Variants\(index): {oneOf: {\(variants)}}",
                "  Open\(index): {enum: [\(chunk.joined(separator: ", "))]}",
                "  Closed\(index): {enum: [\(chunk.joined(separator: ", "))], closed: true}",
            ]
        }
        let schema = blog.replacingOccurrences(
            of: "\ntypes:\n", with: "\ntypes:\n" + types.joined(separator: "\n") + "\n")
        try #require(schema != blog)
        #expect(try await SwiftCompiler(sources: sources(of: schema)).check() == "")
    }

    @Test func asRouteParameterFilterAndRecipeNames() async throws {
        let words = try identifiers(in: "Templates", "Tests/RestGenEmitTests/Cases/blog/expected")
            .filter { $0.first?.isLowercase == true && !["id", "standard", "sort"].contains($0) }
        var schema = "resources:\n"
        for (index, chunk) in chunks(words).enumerated() {
            let actions = ["list", "get", "create", "update", "delete", "replace", "exists"].map { "\"\($0)\"" }
            let routes = chunk.filter { !actions.contains($0) }.enumerated()
                .map { "\($1): {route: POST /r\(index)/r\($0), query: {\($1): int}, body: int}" }
            schema += """
                  Thing\(index):
                    fields: {\(chunk.map { "\($0): int" }.joined(separator: ", "))}
                    filters: [\(chunk.joined(separator: ", "))]
                    sort: [\(chunk.joined(separator: ", "))]
                    recipes: {\(chunk.map { "\($0): {id: the-key}" }.joined(separator: ", "))}
                    routes: {\(routes.joined(separator: ", "))}

                """
        }
        #expect(try await SwiftCompiler(sources: sources(of: schema)).check() == "")
    }
}
