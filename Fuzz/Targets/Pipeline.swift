import Foundation
import RestGenDiff
import RestGenEmit
import RestGenExport
import RestGenMock
import RestGenOpenAPI
import RestGenSchema
import RestGenWire

/// The way from a document to all that restgen makes of it, in memory.
enum Pipeline {
    /// Reads the data as the only file that there is.
    static func load(_ data: Data) -> DocumentLoader.Result {
        DocumentLoader.load(path: "input.yaml", options: ImportOptions()) { path in
            guard path == "input.yaml" else { throw CocoaError(.fileNoSuchFile) }
            return Array(data)
        }
    }

    /// Nil if the data is neither YAML nor JSON.
    static func node(of data: Data) -> Node? {
        let reporter = Reporter()
        let root = DocumentReader(reporter: reporter) { _ in Array(data) }.document(at: "input.yaml")
        return reporter.hasErrors ? nil : root
    }

    static func blueprint(of schema: String) throws -> String {
        let loaded = load(Data(schema.utf8)).schema
        guard let api = loaded.api else { throw Finding(description: loaded.render(loaded.diagnostics)) }
        return SwiftGenerator.blueprint(for: api).json.description
    }

    /// A schema is refused with a reason, or else gives Swift, a blueprint that can be read, and an export.
    static func check(_ loaded: LoadedSchema) throws {
        _ = loaded.render(loaded.diagnostics)
        let hasError = loaded.diagnostics.contains { $0.severity == .error }
        try require(hasError == (loaded.api == nil), "a schema is refused exactly when it has an error")
        guard let api = loaded.api else { return }
        let output = SwiftGenerator.generate(api, options: GeneratorOptions(schemaFileName: "input.yaml"))
        let errors = output.diagnostics.filter { $0.severity == .error }
        try require(errors.isEmpty != output.files.isEmpty, "there are files or errors")
        try require(errors.allSatisfy { !$0.location.file.hasSuffix(".mustache") }, "no template fails: \(errors)")
        guard errors.isEmpty else { return }
        let stored = SwiftGenerator.blueprint(for: api).json
        let blueprint = try Blueprint(json: JSONValue(parsing: stored.description))
        try require(blueprint.json == stored, "the blueprint survives writing")
        _ = OpenAPIExport(api).document.description
        try require(APIDiff(old: api, new: api).changes.isEmpty, "a schema does not differ from itself")
        for (route, response) in replies(of: blueprint) where response.text.contains("the mock failed") {
            throw Finding(description: "expected that \(route.method) \(route.path) is answered: \(response.text)")
        }
    }

    /// A request to each of the first routes. None if the mock refuses to start, or would take long to.
    static func replies(of blueprint: Blueprint) -> [(route: Blueprint.Route, response: RESTResponse)] {
        let isSmall = blueprint.resources.allSatisfy { if case .count(30...)? = $0.fixtures { false } else { true } }
        guard isSmall, let mock = try? MockServer(blueprint: blueprint) else { return [] }
        return blueprint.routes.prefix(12).compactMap { route in
            let path = route.path.parts.map { if case .literal(let text) = $0 { text } else { "1" } }.joined()
            let request = MockRequest(
                method: RESTMethod(rawValue: route.method), target: blueprint.basePath + path, body: Data("{}".utf8))
            guard case .reply(let response)? = mock.immediateOutcome(for: request) else { return nil }
            return (route, response)
        }
    }
}
