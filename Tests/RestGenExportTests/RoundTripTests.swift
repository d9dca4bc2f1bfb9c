import RestGenExport
import RestGenOpenAPI
import RestGenSchema
import Testing

struct RoundTripTests {
    @Test(arguments: API.samples)
    func anExportImportsWithTheSameMethodsAndPaths(file: String) throws {
        let original = try API(file: file)
        let text = YAMLWriter.text(of: original.exported)
        let loaded = SchemaLoader.load(
            path: "openapi.yaml", read: { _ in Array(text.utf8) },
            translate: { OpenAPIImporter.translate($0, documents: $1, reporter: $2, options: ImportOptions())?.schema })
        let imported = try #require(loaded.api, "\(loaded.render(loaded.diagnostics))")
        #expect(requests(of: imported) == requests(of: original))
    }

    /// Without the names of placeholders, which no request shows.
    private func requests(of api: API) -> [String] {
        api.allRoutes.map { route in
            let parts = route.path.parts.map { if case .literal(let text) = $0 { text } else { "{}" } }
            return route.method.rawValue + " " + parts.joined()
        }.sorted()
    }
}
