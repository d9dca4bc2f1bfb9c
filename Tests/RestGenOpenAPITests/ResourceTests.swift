import RestGenSchema
import Testing

@Suite struct ResourceTests {
    private func shop(newItem: String, only: [String] = []) -> ImportedDocument {
        ImportedDocument(
            """
            x-item: &item {content: {application/json: {schema: {$ref: "#/components/schemas/Item"}}}}
            components:
              schemas:
                Item:
                  required: [id, name]
                  properties: {id: {type: integer}, name: {type: string}, code: {type: string}, note: {type: string}}
                NewItem: \(newItem)
                Other: {properties: {a: {type: string}}}
            paths:
              /shelves/{id}/items:
                get:
                  parameters:
                    - {name: name, in: query, schema: {type: string}}
                    - {name: starting_after, in: query, schema: {type: string}}
                  responses:
                    200:
                      content:
                        application/json:
                          schema:
                            required: [data]
                            properties:
                              has_more: {type: boolean}
                              data: {type: array, items: {$ref: "#/components/schemas/Item"}}
                post:
                  operationId: addItem
                  requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewItem"}}}}
                  responses: {201: *item}
              /shelves/{id}/items/{item_id}:
                patch:
                  requestBody: {content: {application/json: {schema: {properties: {name: {type: string}, note: {type: string}}}}}}
                  responses: {200: *item}
                delete: {responses: {204: {}}}
              /ping: {get: {tags: [health], operationId: ping}}
            """, only: only)
    }

    private let fitting: String =
        "{required: [name], properties: {name: {type: string}, code: {type: string}, pin: {type: string}}}"

    @Test func requestsThatFitBecomeADraftAndAPatch() throws {
        let document = shop(newItem: fitting)
        let item = try #require(try document.api.resources.first)
        #expect(item.path.description == "/shelves/{shelf_id}/items")
        #expect(item.routes.map(\.name) == ["list", "create", "update", "delete"])
        #expect(item.routes.map(\.body?.content) == [nil, .draft(item.model), .patch(item.model), nil])
        #expect(try document.sentFields(of: document.route("create"))?.map(\.name) == ["name", "code", "pin"])
        #expect(try document.sentFields(of: document.route("update"))?.map(\.name) == ["name", "note"])
        #expect(item.listQuery.filters.map(\.wireName) == ["name"])
        let page = try #require(try document.route("list").result)
        #expect(page.envelope?.description == "data" && page.pagination?.parameter == "starting_after")
        #expect(document.schema?["types"]?.entries?.map(\.key) == ["Other"])
    }

    @Test(arguments: [
        "{required: [name], properties: {name: {type: integer}}}",
        "{required: [name], properties: {name: {type: string}}, additionalProperties: true}",
    ])
    func aRequestThatDiffersKeepsItsOwnBody(newItem: String) throws {
        let document = shop(newItem: newItem)
        let route = try document.route("create")
        guard case .value(let type) = route.body?.content else {
            Issue.record("the body is \(String(describing: route.body))")
            return
        }
        #expect(try document.api.spelling(of: type) == "NewItem?")
        #expect(route.kind == .action(.create))
    }

    @Test(arguments: [
        ("health", ["ping"]), ("Item", ["list", "create", "update", "delete"]), ("addItem", ["create"]),
        ("items.delete", ["delete"]),
    ])
    func onlyKeepsASubset(name: String, routes: [String]) throws {
        let document = shop(newItem: fitting, only: [name])
        #expect(try document.api.allRoutes.map(\.name) == routes)
        #expect(document.schema?["types"] == nil)
    }

    @Test func anUnknownNameGetsASuggestion() {
        #expect(
            shop(newItem: fitting, only: ["helth"]).messages == [
                "1: no tag, resource or operation is named 'helth'; did you mean 'health'?"
            ])
    }
}
