import Foundation
import RestGenExport
import RestGenRuntime
import RestGenSchema
import RestGenXML
import Testing

struct SchemaTests {
    private static let document: String = """
        openapi: 3.0.3
        info: {title: Zoo, version: "1"}
        paths:
          /feed:
            post:
              operationId: feed
              requestBody: {required: true, content: {TYPES}}
              responses: {"200": {description: Fed, content: {TYPES}}}
          /sitemap:
            get:
              operationId: sitemap
              responses: {"200": {description: Map, content: {application/xml: {schema: {type: string}}}}}
        components:
          schemas:
            Tag: {type: object, xml: {name: tag}, properties: {id: {type: integer, xml: {attribute: true}}}}
            Pet:
              type: object
              xml: {name: pet, prefix: z, namespace: "urn:zoo"}
              properties:
                name: {type: string, xml: {name: called}}
                urls: {type: array, xml: {name: unused}, items: {type: string, xml: {name: url}}}
                tags: {type: array, xml: {wrapped: true}, items: {$ref: "#/components/schemas/Tag"}}
        """

    private func imported(offering types: String...) throws -> API {
        let offers = types.map { "\($0): {schema: {$ref: '#/components/schemas/Pet'}}" }.joined(separator: ", ")
        return try LoadedSchema(text: Self.document.replacing("TYPES", with: offers)).checked()
    }

    private func exported(_ api: API) throws -> API {
        try LoadedSchema(text: OpenAPIExport(api).document.description).checked()
    }

    private func written(_ value: JSONValue, by route: String, of api: API, as role: RESTBodyRole) throws -> String {
        let body = try RESTXMLFormats(api.wire).format(of: route).body(from: value.jsonData(), as: role)
        return String(decoding: body.drop { $0 != 0x3E }.dropFirst(), as: UTF8.self)
    }

    @Test func theKeywordsOfOpenAPISurviveImportAndExport() throws {
        let api = try imported(offering: "text/xml")
        let pet: JSONValue = ["name": "Rex", "urls": ["a", "b"], "tags": [["id": 1]]]
        let expected =
            #"<z:pet xmlns:z="urn:zoo"><called>Rex</called><url>a</url><url>b</url><tags><tag id="1"></tag></tags></z:pet>"#
        for api in [api, try exported(api)] {
            #expect(try written(pet, by: "feed", of: api, as: .request) == expected)
            #expect(try written(pet, by: "feed", of: api, as: .reply) == expected)
            #expect(RESTXMLFormats(api.wire).format(of: "feed").mediaType(of: .reply) == "text/xml")
        }
        #expect(api.routes.first { $0.name == "sitemap" }?.result?.isRaw == true)
    }

    @Test func aDocumentThatOffersJSONTooKeepsToIt() throws {
        let api = try imported(offering: "application/xml", "application/json")
        #expect(api.xmlStyle == nil && !api.wire.json.description.contains("called"))
    }

    @Test func anExportSpellsOutTheHabitsOfRails() throws {
        let schema = "api: {style: rails, encoding: xml}\nresources: {BlogPost: {fields: {readBy: [string]}}}"
        let document = OpenAPIExport(try LoadedSchema(text: schema).checked()).document
        let body = document["paths"]?["/blog_posts.xml"]?["post"]?["requestBody"]?["content"]?["application/xml"]
        #expect(body?["schema"] == ["$ref": "#/components/schemas/BlogPostDraft", "xml": ["name": "blog-post"]])
        let field = document["components"]?["schemas"]?["BlogPost"]?["properties"]?["read_by"]
        #expect(field?["xml"] == ["name": "read-by", "wrapped": true])
    }

    @Test(arguments: [
        ("types: {A: {fields: {a: {type: int, xml: 'a b'}}}}", "expected an XML name"),
        ("types: {A: {fields: {a: {type: [int], xml: {attribute: true}}}}}", "is a scalar or an enum"),
        ("types: {A: {fields: {a: {type: int, xml: {wrapped: true}}}}}", "need a list"),
        ("types: {A: {fields: {a: {type: int, xml: {attribute: true, namespace: u}}}}}", "needs a 'prefix'"),
        ("types: {A: {xml: {attribute: true}, fields: {a: int}}}", "only a field can be"),
        ("routes: {a: {route: GET /a, returns: int, xml: {reply: b}}}", "needs the route to have 'encoding: xml'"),
    ])
    func aMisplacedKeyIsAnError(schema: String, message: String) {
        let loaded = LoadedSchema(text: schema)
        #expect(
            loaded.api == nil && loaded.diagnostics.map { $0.message.contains(message) } == [true],
            "\(loaded.diagnostics)")
    }
}
