import RestGenOpenAPI
import RestGenSchema
import Testing

/// A schema that imports a document changes what it names, and loses nothing else.
@Suite struct CorrectionTests {
    private static let document: String = """
        openapi: 3.0.3
        info: {title: Desk}
        security: [{token: []}]
        paths:
          /oven/heat: {get: {tags: [oven], operationId: heat, responses: {"204": {description: ok}}}}
          /oven/trays:
            get:
              tags: [oven]
              operationId: trays
              parameters: [{name: hot, in: query, schema: {type: boolean}}]
              responses: {"200": {description: ok, content: {application/json: {schema: {type: string}}}}}
          /queue/open/:
            get:
              security: []
              parameters: [{name: subject, in: query, schema: {type: string}}, {name: q, in: query, schema: {type: string}}]
              responses:
                "200":
                  description: ok
                  content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Ticket"}}}}
        components:
          securitySchemes: {token: {type: http, scheme: bearer}}
          schemas:
            Ticket:
              properties:
                number: {type: integer, description: Counts up., minimum: 1}
                subject: {type: string, maxLength: 9}
                link: {type: string, format: uri}
        """

    private func api(_ corrections: String) throws -> API {
        let loaded = DocumentLoader.load(path: "restgen.yaml", options: ImportOptions()) {
            Array(($0.hasSuffix("desk.yaml") ? Self.document : "import: desk.yaml\n" + corrections).utf8)
        }.schema
        return try #require(loaded.api, "\(loaded.render(loaded.diagnostics))")
    }

    @Test(arguments: [
        ("", 1), ("groups: {Rows: {routes: {find: {pagination: {style: offset, items: users}}}}}", 0),
    ])
    func aNoteOnPagesEndsOnceItIsFollowed(corrections: String, notes: Int) throws {
        let document = """
            openapi: 3.0.3
            info: {title: Shop}
            components:
              schemas:
                List: {type: array, items: {properties: {id: {type: integer}}}}
                Found: {properties: {users: {$ref: '#/components/schemas/List'}, teams: {$ref: '#/components/schemas/List'}}}
            paths:
              /rows:
                get:
                  operationId: find
                  tags: [Rows]
                  parameters: [{name: offset, in: query, schema: {type: integer}}]
                  responses: {200: {content: {application/json: {schema: {$ref: '#/components/schemas/Found'}}}}}
            """
        let files = ["api.yaml": document, "s.yaml": "import: api.yaml\n" + corrections]
        let result = DocumentLoader.load(path: "s.yaml", options: ImportOptions()) { Array((files[$0] ?? "").utf8) }
        let api = try #require(result.schema.api, "\(result.schema.render(result.schema.diagnostics))")
        #expect(result.imported?.summary.notes(for: api).count == notes)
    }

    private func fields(_ api: API) throws -> [String] {
        let ticket = try #require(api.types.first { $0.name == "Ticket" }.flatMap { api.object($0.id) })
        return ticket.fields.map { "\($0.name): \(api.spelling(of: $0.type))" }
    }

    @Test(arguments: [
        ("{subject: int}", ["number: int?", "subject: int", "link: url?"]),
        ("{link: {optional: false}}", ["number: int?", "subject: string?", "link: url"]),
        (
            "{link: {transform: emptyAsNull}, note: string?}",
            ["number: int?", "subject: string?", "link: url?", "note: string?"]
        ),
        ("{subject: null}", ["number: int?", "link: url?"]),
    ])
    func aFieldIsCorrectedAlone(correction: String, expected: [String]) throws {
        #expect(try fields(api("types: {Ticket: {fields: \(correction)}}")) == expected)
    }

    @Test func aRouteKeepsItsParametersAndItsNeighbours() throws {
        let api = try api("groups: {Oven: {routes: {trays: {returns: list<string>}}}}")
        let routes = api.allRoutes.filter { $0.group == "Oven" }
        #expect(routes.map(\.name) == ["heat", "trays"])
        #expect(routes.last?.result?.type == .list(.scalar(.string)) && routes.last?.query.map(\.name) == ["hot"])
    }

    @Test func aResourceTakesOverATypeAndTheRoutesAtItsPaths() throws {
        let api = try api("resources: {Ticket: {path: /queue/open, key: number, actions: [list], filters: [subject]}}")
        #expect(try fields(api) == ["number: int", "subject: string?", "link: url?"])
        #expect(api.allRoutes.map(api.fullName).sorted() == ["Oven.heat", "Oven.trays", "Ticket.list"])
        let list = try #require(api.resources.first?.route(for: .list))
        #expect(list.path.description == "/queue/open/" && list.auth == .none && list.query.map(\.name) == ["q"])
    }
}
