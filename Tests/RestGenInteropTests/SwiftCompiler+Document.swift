import Foundation
import RestGenEmit
import RestGenOpenAPI
import RestGenSchema
import RestGenTestSupport
import Testing

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension SwiftCompiler {
    /// Builds a program beside the client of the OpenAPI document that a running server gives, or of a file.
    static func built(_ program: [(name: String, text: String)], documentAt url: URL, modules: [String] = [])
        async throws -> SwiftCompiler
    {
        let document = url.isFileURL ? try Data(contentsOf: url) : try await URLSession.shared.data(from: url).0
        let loaded = DocumentLoader.load(path: "openapi.yaml", options: ImportOptions()) { _ in Array(document) }.schema
        let api = try #require(loaded.api, "\(loaded.render(loaded.diagnostics))")
        let files = SwiftGenerator.generate(api, options: GeneratorOptions(schemaFileName: "openapi.yaml")).files
        let compiler = try SwiftCompiler(sources: files.map { ($0.name, $0.text) } + program, modules: modules)
        let faults = try await compiler.build()
        try #require(faults == "")
        return compiler
    }
}
