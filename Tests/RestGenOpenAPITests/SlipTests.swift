import RestGenSchema
import Testing

/// Documents that break the specification in the ways that real ones do.
@Suite struct SlipTests {
    private static let clean: String = """
        paths:
          /pets:
            get:
              operationId: list
              deprecated: true
              parameters: [{name: limit, in: query, required: true, schema: {type: integer}}]
              responses:
                200: {content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}
        components:
          schemas:
            Pet:
              required: [id]
              properties:
                id: {type: integer, format: int64, readOnly: true}
                born: {type: string, format: date, deprecated: true}
        """

    @Test(arguments: [
        ("true", "'true'"), ("true", "yes"), ("application/json", "Application/JSON"), ("int64", "Int64"),
        ("format: date", "format: Date"), ("[id]", "id"), ("    get:", "    post: null\n    put:\n    get:"),
    ])
    func anotherSpellingGivesTheSameSchema(old: String, new: String) throws {
        let document = ImportedDocument(Self.clean.replacing(old, with: new))
        let expected = try #require(ImportedDocument(Self.clean).schema)
        #expect(YAMLWriter.text(of: try #require(document.schema)) == YAMLWriter.text(of: expected))
        #expect(document.messages == [])
    }

    @Test(arguments: [
        ("paths", "Paths", 3), ("operationId", "operationID", 6), ("responses", "Responses", 9),
        ("content", "Content", 10), ("properties", "Properties", 15), ("readOnly", "readonly", 16),
    ])
    func aKeywordInAnotherCaseGetsAWarning(keyword: String, written: String, line: Int) {
        let document = ImportedDocument(Self.clean.replacing(keyword, with: written))
        #expect(document.messages == ["\(line): '\(written)' is ignored; did you mean '\(keyword)'?"])
    }

    @Test func anOperationThatIsNoMapIsLeftOut() throws {
        let document = ImportedDocument("paths: {/a: {get: todo, put: {operationId: one}}}")
        #expect(try document.api.allRoutes.map(\.name) == ["one"])
        #expect(document.messages == ["3: 'get' must be a map to be an operation; it is left out"])
    }

    @Test func aHeaderWithAnInvalidNameIsLeftOut() throws {
        let document = ImportedDocument(
            """
            components: {securitySchemes: {key: {type: apiKey, in: header, name: 'API key'}}}
            paths:
              /a:
                get:
                  operationId: one
                  security: [{key: []}]
                  parameters: [{name: 'X Trace:', in: header}, {name: X-Fine, in: header}]
            """)
        #expect(try document.route("one").headerParameters.map(\.wireName) == ["X-Fine"])
        #expect(try document.route("one").auth == .none)
        #expect(
            document.messages == [
                "3: 'API key' cannot be a header's name, so it is left out",
                "9: 'X Trace:' cannot be a header's name, so it is left out",
            ])
    }

    @Test(arguments: ["", "paths: {}", "paths: {/a: {get: null}}\ncomponents: {schemas: {}}"])
    func anEmptyDocumentIsCalledOne(rest: String) {
        let message = "1: the OpenAPI document has no operations and no schemas, so there is nothing to import"
        #expect(ImportedDocument(rest).messages == [message])
    }

    @Test func aDocumentWithoutAVersionIsToldToGiveOne() {
        let message = "1: expected 'openapi: 3.0', 'openapi: 3.1' or 'swagger: \"2.0\"'"
        #expect(ImportedDocument(Self.clean, version: "OpenAPI: 3.0.3").messages == [message])
    }

    @Test(arguments: [
        (" https://a.test/my api/ ", "https://a.test/my%20api"),
        ("https://a.test/a%20b/é", "https://a.test/a%20b/%C3%A9"),
        ("https://a.test/a%2Fb/100%", "https://a.test/a%2Fb/100%25"),
    ])
    func aServersPathIsEscapedOnce(written: String, expected: String) throws {
        #expect(try ImportedDocument("servers: [{url: '\(written)'}]\n" + Self.clean).api.baseURL == expected)
    }
}
