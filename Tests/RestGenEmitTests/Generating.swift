import Foundation
import RestGenEmit
import RestGenSchema
import Testing

/// Loads a schema that must be free of errors.
func load(_ yaml: String) throws -> API {
    let loaded = SchemaLoader.load(path: "schema.yaml") { _ in Array(yaml.utf8) }
    return try #require(loaded.api, "\(loaded.render(loaded.diagnostics))")
}

/// The files of a schema that must generate without errors.
func sources(of yaml: String) throws -> [(name: String, text: String)] {
    let output = SwiftGenerator.generate(try load(yaml), options: GeneratorOptions(schemaFileName: "schema.yaml"))
    try #require(output.diagnostics == [])
    return output.files.map { ($0.name, $0.text) }
}

func contents(of file: URL) throws -> String { try String(contentsOf: file, encoding: .utf8) }

/// What a new Xcode project turns on.
let xcodeDefaults: [String] = [
    "-default-isolation", "MainActor", "-enable-upcoming-feature", "MemberImportVisibility",
    "-enable-upcoming-feature", "NonisolatedNonsendingByDefault", "-enable-upcoming-feature",
    "InferIsolatedConformances",
]
