import RestGenSchema
import Testing

@testable import RestGenOpenAPI

/// An object in a form is JSON text, unless the server is known to read nested names.
@Suite struct NestedFormTests {
    private func document(path: String) -> String {
        """
        openapi: 3.0.3
        x-offer: &offer {schema: {properties: {scan: {type: string, format: binary}, to: {properties: {city: {type: string}}}}}}
        paths:
          \(path):
            post:
              requestBody:
                content: {application/json: *offer, application/x-www-form-urlencoded: *offer, multipart/form-data: *offer}
        """
    }

    @Test(arguments: [
        ("/letters", "{}", FormDialect.plain, [ListStyle.json]), ("/letters/", "{}", .django, []),
        ("/letters", "{forms: php}", .php, []),
    ])
    func theDialectDecides(path: String, settings: String, forms: FormDialect, styles: [ListStyle]) throws {
        let files = ["api.yaml": document(path: path), "s.yaml": "import: api.yaml\napi: \(settings)"]
        let result = DocumentLoader.load(path: "s.yaml", options: ImportOptions()) { Array((files[$0] ?? "").utf8) }
        let api = try #require(result.schema.api)
        #expect(api.forms == forms)
        #expect(api.allRoutes.first?.wire.body?.formParts.compactMap(\.style) == styles)
    }
}
