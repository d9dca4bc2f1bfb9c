import RestGenExport
import RestGenJSON
import RestGenSchema
import Testing

struct OperationTests {
    private let blog: JSONValue
    private let shapes: JSONValue

    init() throws {
        blog = try API(file: "Schemas/blog.yaml").exported
        shapes = try API(file: "Tests/Conformance/shapes.yaml").exported
    }

    @Test(arguments: API.samples)
    func everyRouteIsThereOnceAndInTheSameOrderEachTime(file: String) throws {
        let api = try API(file: file)
        let document = api.exported
        let names = api.allRoutes.compactMap {
            document.operation("\(api.sentMethod(of: $0).rawValue) \($0.path)")["operationId"]
        }
        #expect(Set(names).count == api.allRoutes.count - api.wire.streamTwins.count)
        #expect(document.description == (try API(file: file)).exported.description)
    }

    @Test func laravelsFormsAreAsPHPReadsThem() throws {
        let laravel = try API(file: "Schemas/laravel.yaml").exported
        let query = laravel.operation("GET /posts").parameters
        #expect(query.at("is_draft", "schema", "enum") == [0, 1] && query["ids[]"] != nil)
        let form = laravel.operation("POST /posts/{id}").at("requestBody", "content", "multipart/form-data", "schema")
        #expect(form.at("properties", "_method", "const") == "PATCH" && form.at("properties")["tags[]"] != nil)
    }

    @Test func statusesAreThoseThatTheMockCanGive() {
        #expect(blog.operation("GET /posts.json").at("responses").keys == ["200", "304", "400", "401"])
        #expect(blog.operation("POST /posts.json").at("responses").keys == ["201", "400", "401", "409", "422"])
        #expect(blog.operation("DELETE /people/{id}.json").at("responses").keys == ["204", "401", "404", "412"])
        #expect(blog.operation("POST /tokens.json").at("responses").keys == ["200", "400", "422"])
        #expect(shapes.operation("DELETE /crates/{code}").at("responses").keys == ["204", "401", "404", "409", "412"])
        #expect(shapes.at("components", "responses", "NotFoundWithoutBody").keys == ["description"])
    }

    @Test func listsHaveTheirParametersAndHeaders() {
        let list = blog.operation("GET /posts.json")
        #expect(list["operationId"] == "listPosts")
        #expect(list.parameters.keys == ["status", "author_id", "sort", "page", "per_page"])
        #expect(list.parameters.at("sort", "schema", "enum") == ["title", "-title"])
        #expect(list.at("responses", "200", "headers").keys == ["ETag", "Link", "X-Total-Count"])
        #expect(blog.operation("POST /posts.json").at("responses", "201", "headers").keys == ["Location"])
        let page = shapes.operation("GET /crates").at("responses", "200", "content", "application/json", "schema")
        #expect(page["required"] == ["data", "meta"])
        #expect(page.at("properties", "meta", "properties", "next", "type") == ["string", "null"])
    }

    @Test func parametersKeepTheirStyles() {
        let search = shapes.operation("GET /search")
        #expect(search.parameters.keys == ["ids[]", "words", "near", "offset", "limit", "X-Trace"])
        #expect(search.parameters.at("words", "style") == "pipeDelimited")
        #expect(search.parameters.at("near", "style") == "deepObject")
        #expect(search["servers"] == [["url": "https://example.com:9000/api"]])
    }

    @Test func bodiesAreInTheirEncodingAndEnvelope() {
        let json = blog.operation("POST /posts.json").at("requestBody", "content", "application/json", "schema")
        #expect(json["properties"] == ["post": ["$ref": "#/components/schemas/PostDraft"]])
        let form = shapes.operation("POST /notes").at("requestBody", "content", "application/x-www-form-urlencoded")
        #expect(form.at("schema", "properties").keys == ["note[text]", "note[words][]", "note[crateId]"])
        let parts = shapes.operation("POST /files").at("requestBody", "content", "multipart/form-data", "schema")
        #expect(parts.at("properties", "content", "format") == "binary")
        #expect(shapes.operation("PUT /echo").at("requestBody", "content").keys == ["text/plain"])
    }

    @Test func securityIsSaidWhereItDiffers() throws {
        #expect(blog["security"] == [["bearerAuth": []]])
        #expect(blog.operation("GET /posts.json")["security"] == nil)
        #expect(blog.operation("POST /tokens.json")["security"] == [])
        #expect(shapes.operation("GET /search")["security"] == [["basicAuth": []]])
        let conduit = try API(file: "Schemas/realworld.yaml").exported
        #expect(conduit.operation("GET /articles")["security"] == [["headerKey": []], [:]])
    }

    @Test func aGroupIsATag() throws {
        let document = try API(yaml: "groups: {admin: {doc: For staff., routes: {ping: GET /ping}}}").exported
        #expect(document["tags"] == [["name": "admin", "description": "For staff."]])
        #expect(document.operation("GET /ping")["tags"] == ["admin"])
    }

    @Test func routesThatShareAPathShareItsSpellingAndALeftOutOneIsReported() throws {
        let export = OpenAPIExport(
            try API(
                yaml: """
                    routes:
                      read: GET /x/:id
                      write: PUT /x/:name
                      find: {route: GET /x/:id, query: {q: string}}
                    """))
        #expect(export.document.at("paths").keys == ["/x/{id}"])
        #expect(export.document.operation("PUT /x/{id}").parameters.keys == ["id"])
        #expect(export.warnings.map(\.location.line) == [4])
    }
}
