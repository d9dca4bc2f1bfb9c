import RestGenOpenAPI
import RestGenSchema
import Testing

/// A schema or an OpenAPI document.
func api(_ text: String, path: String = "api.yaml") throws -> API {
    let schema = DocumentLoader.load(path: path, options: ImportOptions()) { _ in Array(text.utf8) }.schema
    return try #require(schema.api, "\(schema.render(schema.diagnostics))")
}
