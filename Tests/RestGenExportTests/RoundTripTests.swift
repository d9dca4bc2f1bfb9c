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

    @Test func streamsComeBackWithTheirItemsAndFlags() throws {
        let original = try API(
            yaml: """
                types:
                  Tick: {fields: {n: int}}
                  Question: {fields: {text: string, live: "bool?"}}
                routes:
                  words: {route: GET /words, returns: stream<string>}
                  lines: {route: GET /lines, returns: stream<Tick>, headers: {Accept: application/jsonl}}
                  askStream: {route: POST /ask, body: Question, returns: stream<Tick>, streamFlag: live}
                  ask: {route: POST /ask, body: Question, returns: int}
                  sum: {route: GET /sum, returns: int}
                  sumStream: {route: GET /sum, query: {on: bool}, returns: stream<int>, streamFlag: "on", status: 202}
                """)
        func summary(_ api: API) -> [String] {
            api.allRoutes.compactMap { route in
                route.result.map {
                    "\(route.name) \(route.status) \($0.isStream) \(api.spelling(of: $0.type)) \([$0.flagField, $0.flagParameter])"
                }
            }.sorted()
        }
        let imported = try reimported(original)
        #expect(summary(imported) == summary(original) && OpenAPIExport(original).warnings.isEmpty)
        #expect(imported.allRoutes.first { $0.name == "lines" }?.result?.mediaType == "application/jsonl")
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
