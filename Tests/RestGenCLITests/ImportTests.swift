import Testing

struct ImportTests {
    private static let document: String = """
        openapi: 3.0.3
        info: {title: Zoo, version: "1"}
        paths:
          /feeding:
            get:
              operationId: nextFeeding
              tags: [keepers]
              responses:
                200: {description: Fine, content: {application/json: {schema: {$ref: "#/components/schemas/Feeding"}}}}
          /tickets:
            post:
              operationId: buyTicket
              tags: [visitors]
              responses:
                200: {description: Fine, content: {application/json: {schema: {$ref: "#/components/schemas/Ticket"}}}}
        components:
          schemas:
            Feeding: {type: object, description: "Who eats: when", properties: {at: {type: string, format: date-time}}}
            Ticket: {type: object, required: [price], properties: {price: {type: integer}}}
        """

    private let sandbox: Sandbox

    init() throws { sandbox = try Sandbox(["zoo.yaml": Self.document]) }

    @Test func theImportedSchemaGeneratesWhatTheDocumentDoes() async throws {
        let direct = try await sandbox.run("restgen generate zoo.yaml -o direct")
        #expect(direct.status == 0 && direct.errors.contains("imported 2 operations, 0 resources, 2 types; 0 of 2"))
        #expect(try await sandbox.run("restgen import zoo.yaml -o native/zoo.yaml").status == 0)
        #expect(try await sandbox.run("restgen generate native/zoo.yaml -o imported").status == 0)
        #expect(try sandbox.contents(of: "direct").count == 4)
        #expect(try sandbox.contents(of: "direct") == sandbox.contents(of: "imported"))
    }

    @Test(arguments: ["keepers", "nextFeeding"]) func onlyKeepsAPartAndItsTypes(name: String) async throws {
        let schema = try await sandbox.run("restgen import zoo.yaml --only \(name)").output
        #expect(schema.contains("GET /feeding") && schema.contains("Feeding:") && !schema.contains("icket"))
    }

    @Test func aSchemaImportsADocumentAndHasTheLastWord() async throws {
        let schema = """
            import: zoo.yaml
            only: [visitors]
            api: {name: Park}
            types: {Ticket: {fields: {price: decimal}}}
            routes: {ping: GET /ping}
            """
        try sandbox.write(schema, to: "restgen.yaml")
        #expect(try await sandbox.run("restgen generate restgen.yaml").status == 0)
        let (models, routes) = (
            try sandbox.read("Generated/ParkModels.swift"), try sandbox.read("Generated/ParkRoutes.swift")
        )
        #expect(models.contains("var price: Decimal") && !models.contains("Feeding"))
        #expect(routes.contains("func ping(") && routes.contains("func buyTicket("))
    }

    @Test(arguments: [
        ("check zoo.yaml --only keeprs", "", "keepers"), ("import s.yaml", "types: {A: int}", "is a schema already"),
        ("check s.yaml --only a", "types: {A: int}", "applies to an OpenAPI document"),
        ("check s.yaml", "{only: [a], types: {A: int}}", "s.yaml:1:2: error: 'import', and 'only' beside it"),
        ("check s.yaml", "import: s.yaml", "is not an OpenAPI document"),
        ("check s.yaml", "import: gone.yaml", "cannot read"),
        ("check s.yaml", "import: https://example.com/api.yaml", "is remote"),
    ])
    func aMistakeIsNamed(line: String, schema: String, words: String) async throws {
        try sandbox.write(schema, to: "s.yaml")
        let outcome = try await sandbox.run("restgen " + line)
        #expect(outcome.status == 1 && outcome.errors.contains(words), "\(outcome.errors)")
    }
}
