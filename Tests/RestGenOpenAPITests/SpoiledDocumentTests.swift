import RestGenSchema
import Testing

@testable import RestGenOpenAPI
@testable import RestGenWire

/// One slip never refuses a document, and costs at most the operation that it is in.
@Suite struct SpoiledDocumentTests {
    private static let valid: String = """
        openapi: 3.1.0
        info: {title: Shop, version: "1"}
        servers: [{url: "https://shop.example/v1"}]
        security: [{token: []}, {key: []}]
        paths:
          /pets:
            get:
              operationId: listPets
              tags: [pets]
              parameters:
                - {name: page, in: query, schema: {type: integer, minimum: 1, default: 1}}
                - {name: kind, in: query, schema: {$ref: "#/components/schemas/Kind"}}
                - {name: ids, in: query, explode: false, schema: {type: array, items: {type: integer}}}
                - {$ref: "#/components/parameters/Trace"}
              responses:
                "200":
                  headers: {X-Total: {required: true, schema: {type: integer}}}
                  content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Pet"}}}}
            post:
              operationId: addPet
              requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
              responses: {"201": {$ref: "#/components/responses/Pet"}}
          /pets/{id}:
            parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
            get: {operationId: getPet, responses: {"200": {$ref: "#/components/responses/Pet"}}}
            delete: {operationId: removePet, responses: {"204": {description: Gone}}}
          /photos/{name}:
            put:
              operationId: upload
              servers: [{url: "https://files.example/v1"}]
              security: [{key: [], visit: []}]
              parameters:
                - {name: name, in: path, required: true, schema: {type: string}}
                - {name: theme, in: cookie, schema: {type: string}}
                - {name: filter, in: query, content: {application/json: {schema: {type: object}}}}
              requestBody:
                content:
                  multipart/form-data:
                    schema:
                      properties: {photo: {type: string, format: binary}, owner: {$ref: "#/components/schemas/Owner"}}
                    encoding: {photo: {contentType: image/png}}
              responses:
                "200": {content: {text/csv: {schema: {type: string}}}}
                "400": {content: {application/json: {schema: {properties: {message: {type: string}}}}}}
        components:
          securitySchemes:
            token: {type: http, scheme: bearer}
            key: {type: apiKey, in: header, name: X-Key}
            visit: {type: apiKey, in: cookie, name: sid}
          parameters:
            Trace: {name: X-Trace, in: header, schema: {type: string, format: uuid}}
          responses:
            Pet: {content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
          schemas:
            Kind: {type: string, enum: [cat, dog]}
            Owner:
              oneOf: [{$ref: "#/components/schemas/Person"}, {required: [by], properties: {by: {const: shop}}}]
              discriminator: {propertyName: by, mapping: {person: "#/components/schemas/Person"}}
            Person: {allOf: [{required: [by], properties: {by: {type: string}}}, {properties: {age: {type: integer}}}]}
            Pet:
              required: [id, name]
              properties:
                id: {type: integer, readOnly: true}
                name: {type: string, minLength: 1, maxLength: 9, pattern: "^[a-z]+$", example: rex}
                kind: {$ref: "#/components/schemas/Kind"}
                owner: {$ref: "#/components/schemas/Owner"}
        """

    private static let junk: [String] = [
        "null", "''", "-1", "true", "[]", "{}", "[[a], null]", "{a: b}", "'a b{'", #""a\nb""#, "'..'", "object",
        "array",
        "file", "path", "header", "cookie", "querystring", "page", "'#/paths'", "{$ref: '#/nowhere'}",
        "{$ref: gone.yaml}",
        "{$ref: 'https://shop.example/a.yaml'}", "{$ref: '#/components/schemas/Pet'}", "{type: string, format: binary}",
    ]

    @Test(arguments: 0..<8 as Range<UInt64>) func aSpoiledPlaceCostsAtMostItsOperation(seed: UInt64) throws {
        let root = try Self.node(Self.valid)
        let whole = ImportedDocument(bytes: Array(Self.valid.utf8))
        #expect(try whole.api.allRoutes.count == 5)
        #expect(whole.messages == [])
        // Without a version or any paths, a file is no document.
        let places = Self.places(in: root).filter { $0.steps != ["openapi"] && $0.steps != ["paths"] }
        var random = SeededRandom(seed: seed, "spoiling", salt: 0)
        for _ in 0..<150 {
            let place = places[random.below(places.count)]
            let junk = try Self.node(random.pick(Self.junk))
            let text = YAMLWriter.text(
                of: Self.spoiling(root, at: place.indices[...], with: junk, way: random.below(6)))
            let document = ImportedDocument(bytes: Array(text.utf8))
            let lost = place.steps.first != "paths" ? 0 : place.steps.count == 2 ? 2 : 1
            #expect(document.loaded.api?.allRoutes.count ?? 0 >= 5 - lost, "\(place.steps): \(document.messages)")
        }
    }

    @Test(arguments: [
        ("/schemas/Kind\"}}", "/schemas/Gone\"}}", "12: the reference '#/components/schemas/Gone' leads to nothing", 5),
        ("tags: [pets]", "operationId: again", "9: repeated key 'operationId'; it is first given on line 8", 5),
        ("name: theme", "name: 'a;b'", "34: 'a;b' cannot be a cookie's name", 5),
        ("/photos/{name}", "/photos/../{name}", "28: invalid path '/photos/../{name}'", 4),
    ])
    func aSlipIsAWarningAtItsLine(old: String, new: String, start: String, routes: Int) throws {
        let document = ImportedDocument(bytes: Array(Self.valid.replacing(old, with: new).utf8))
        #expect(try document.api.allRoutes.count == routes)
        #expect(document.messages.map { $0.hasPrefix(start) } == [true], "\(document.messages)")
    }

    @Test func aFaultOfTheImportingSchemaIsStillAnError() {
        let files = ["api.yaml": Self.valid, "s.yaml": "import: api.yaml\nroutes: {a: {route: GET /a, returns: Gone}}"]
        let result = DocumentLoader.load(path: "s.yaml", options: ImportOptions()) { Array((files[$0] ?? "").utf8) }
        #expect(result.schema.diagnostics.map { "\($0.location.file) \($0.severity)" } == ["s.yaml error"])
    }

    private static func node(_ yaml: String) throws -> Node {
        try #require(DocumentReader(reporter: Reporter()) { _ in Array(yaml.utf8) }.document(at: "a.yaml"))
    }

    private static func places(in node: Node) -> [(steps: [String], indices: [Int])] {
        let children: [(String, Node)] = node.entries?.map { ($0.key, $0.value) } ?? node.items?.map { ("-", $0) } ?? []
        return children.enumerated().flatMap { index, child in
            [([child.0], [index])] + places(in: child.1).map { ([child.0] + $0.steps, [index] + $0.indices) }
        }
    }

    /// Way 0 removes what is at the place, 1 gives it another key, and the others replace its value.
    private static func spoiling(_ node: Node, at place: ArraySlice<Int>, with junk: Node, way: Int) -> Node {
        guard let index = place.first else { return junk }
        func inner(_ child: Node) -> Node { spoiling(child, at: place.dropFirst(), with: junk, way: way) }
        if var items = node.items {
            if place.count == 1, way == 0 { items.remove(at: index) } else { items[index] = inner(items[index]) }
            return Node(.sequence(items), at: node.location)
        }
        var entries = node.entries ?? []
        if place.count > 1 || way > 1 {
            entries[index].value = inner(entries[index].value)
        } else if way == 1 {
            (entries[index].key, entries[index].isKeyPlain) = (junk.text ?? "$ref", false)
        } else {
            entries.remove(at: index)
        }
        return Node(.mapping(entries), at: node.location)
    }
}
