import RestGenEmit
import RestGenInfer
import RestGenJSON
import RestGenMock
import RestGenSchema
import Testing

/// A drafted schema that has passed what `restgen check` does.
struct Inferred {
    let schema: InferredSchema
    let api: API
    let document: JSONValue

    init(_ files: KeyValuePairs<String, String>, name: String? = nil) throws {
        schema = try InferredSchema(
            samples: files.map { try Sample(path: $0.key, contents: Array($0.value.utf8)) }, name: name)
        let text = schema.text
        let loaded = SchemaLoader.load(path: "api.yaml") { _ in Array(text.utf8) }
        api = try #require(loaded.api, "\(loaded.diagnostics)\n\(text)")
        #expect(loaded.diagnostics.isEmpty, "\(text)")
        #expect(SwiftGenerator.notes(for: api).filter { $0.severity == .error } == [], "\(text)")
        let reader = DocumentReader(reporter: Reporter()) { _ in Array(text.utf8) }
        document = try #require(reader.document(at: "api.yaml")).json
    }

    subscript(path: String) -> JSONValue? {
        path.split(separator: ".").reduce(document) { $0?[String($1)] }
    }

    func mock(data: JSONValue? = nil) throws -> MockServer {
        try MockServer(blueprint: SwiftGenerator.blueprint(for: api), data: data)
    }
}
