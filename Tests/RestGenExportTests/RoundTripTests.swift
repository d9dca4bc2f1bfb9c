import RestGenExport
import RestGenJSON
import RestGenOpenAPI
import RestGenSchema
import Testing

struct RoundTripTests {
    @Test(arguments: API.samples)
    func anExportImportsWithTheSameMethodsAndPaths(file: String) throws {
        let original = try API(file: file)
        #expect(try requests(of: reimported(original)) == requests(of: original))
    }

    @Test(arguments: [("[low, high]", ["low", "high"]), ("[1, 5]", [1, 5])] as [(String, [JSONValue])])
    func anOpenEnumComesBackAsOne(written: String, values: [JSONValue]) throws {
        let imported = try reimported(
            API(yaml: "types: {Level: {enum: \(written)}}\nresources: {Task: {fields: {a: Level, b: 'Level?'}}}"))
        let level = try #require(imported.types.first { $0.name == "Level" })
        let listed =
            if case .enumeration(let type) = level.definition { type.cases.map(\.value) } else { [JSONValue]() }
        #expect(listed == values)
        let task = try #require(imported.types.first { $0.name == "Task" }.flatMap { imported.object($0.id) })
        #expect(task.fields.suffix(2).map(\.type) == [.named(level.id), .optional(.named(level.id))])
    }

    private func reimported(_ original: API) throws -> API {
        let text = YAMLWriter.text(of: original.exported)
        let loaded = SchemaLoader.load(
            path: "openapi.yaml", read: { _ in Array(text.utf8) },
            translate: { OpenAPIImporter.translate($0, documents: $1, reporter: $2, options: ImportOptions())?.schema })
        return try #require(loaded.api, "\(loaded.render(loaded.diagnostics))")
    }

    /// Without the names of placeholders, which no request shows.
    private func requests(of api: API) -> [String] {
        api.allRoutes.map { route in
            let parts = route.path.parts.map { if case .literal(let text) = $0 { text } else { "{}" } }
            return api.sentMethod(of: route).rawValue + " " + parts.joined()
        }.sorted()
    }
}
