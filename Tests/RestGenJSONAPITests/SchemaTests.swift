import RestGenExport
import RestGenRuntime
import RestGenSchema
import Testing

struct SchemaTests {
    @Test func theStyleNamesFiltersIncludesAndBatches() throws {
        let resources = try Gallery().api.resources
        #expect(resources[2].listQuery.filters.map(\.wireName) == ["filter[id]", "filter[artist]", "filter[width-cm]"])
        #expect(resources[2].relations.map(\.include?.word) == ["artist", "based-on", "labels"])
        #expect(resources[2].relations[0].include?.beside?.description == "included.people")
        #expect(resources[2].batch?.style == .comma && resources[0].batch == nil)
    }

    @Test(arguments: [
        ("resources: {A: {type: b}}", "a resource's 'type' needs 'style: jsonapi'"),
        ("api: {style: jsonapi}\nroutes: {r: {route: POST /r, body: json, type: b}}", "unknown JSON:API type 'b'"),
        ("api: {style: jsonapi, encoding: xml}\nroutes: {r: GET /r}", "XML does not go with 'style: jsonapi'"),
        ("api: {style: jsonapi}\nresources: {A: {fields: {id: {type: int, from: a.b}}}}", "at a nested path"),
    ])
    func aFaultIsReported(schema: String, message: String) {
        #expect(Gallery.load(schema).diagnostics.contains { $0.severity == .error && $0.message.contains(message) })
    }

    @Test func aResourceCanBePlainJSON() throws {
        let gallery = try Gallery("api: {style: jsonapi}\nresources: {Ping: {type: none, fields: {at: int}}}")
        #expect(gallery.formats.format(of: "Ping/get") is RESTJSONFormat)
    }

    @Test func theImportOfAnExportSendsTheSame() throws {
        let written = try Gallery()
        let imported = try Gallery(OpenAPIExport(written.api).document.description)
        let painting = try #require(imported.api.resources.first { $0.name == "Painting" })
        #expect(painting.relations.map(\.foreignKey).sorted() == ["artistID", "basedOnID", "labelIDs"])
        #expect(Set(painting.listQuery.filters.map(\.wireName)).isSuperset(of: ["filter[artist]", "filter[width-cm]"]))
        let record: JSONValue = ["title": "a", "artist": "1", "based-on": .null, "labels": ["oil"]]
        #expect(
            try imported.written(record, by: "Painting/update", id: "1")
                == written.written(record, by: "Painting/update", id: "1"))
    }

    @Test func aLoneOperationIsImportedWithItsTypes() throws {
        let gallery = try Gallery(
            """
            openapi: 3.0.3
            info: {title: Loans}
            paths:
              /lend:
                post:
                  operationId: lend
                  requestBody: {$ref: "#/components/requestBodies/Loan"}
                  responses:
                    200: {content: {application/vnd.api+json: {schema: {$ref: "#/components/schemas/Loan"}}}}
            components:
              requestBodies:
                Loan: {content: {application/vnd.api+json: {schema: {$ref: "#/components/schemas/Loan"}}}}
              schemas:
                Loan:
                  properties:
                    data:
                      allOf:
                        - properties: {type: {enum: [loans]}, attributes: {properties: {days: {type: integer}}}}
                        - properties:
                            relationships:
                              properties: {to: {properties: {data: {properties: {type: {enum: [museums]}}}}}}
            """)
        #expect(gallery.api.resources.map(\.name).sorted() == ["Loan", "Museum"])
        #expect(
            try gallery.written(["days": 3, "to": "m"], by: "lend") == [
                "type": "loans", "attributes": ["days": 3], "relationships": ["to": link("museums", "m")],
            ])
    }
}
