import Foundation
import RestGenRuntime
import RestGenStubServer
import Testing

@Suite struct RequestTests {
    private func sent(_ route: RESTEndpoint, base: String = "") async throws -> StubRequest {
        let server = try StubServer(.status(204))
        try await RESTClient(host: server.url.absoluteString + base).perform(route)
        return try #require(server.requests.first)
    }

    @Test func escapesQueries() async throws {
        let request = try await sent(endpoint.get("/s").query("q", "a+b c&d=%").query("é", "😀"))
        #expect(request.target == "/s?q=a%2Bb%20c%26d%3D%25&%C3%A9=%F0%9F%98%80")
    }

    @Test(arguments: ["/v2", "/v2/"]) func escapesPathValues(base: String) async throws {
        #expect(
            try await sent(endpoint.get("/docs/{name}", "a/b c?#"), base: base).target == "/v2/docs/a%2Fb%20c%3F%23")
    }

    @Test func fillsPlaceholdersInOrder() async throws {
        let route = endpoint.get("/carts/{cart-id}/files/{name}.{ext}", 7, "a", "txt")
        #expect(try await sent(route).target == "/carts/7/files/a.txt")
        #expect(endpoint.get("/{a}/{b}", "{b}", "%2e%2e").path == "/%7Bb%7D/%252e%252e")
    }

    @Test func keepsTheQueriesOfBaseAndTemplate() async throws {
        let request = try await sent(endpoint.get("/a?kind={k}", "x y").query("n", 1), base: "/v2?api=3")
        #expect(request.target == "/v2/a?api=3&kind=x%20y&n=1")
    }

    @Test(arguments: [
        endpoint.get("/docs/{name}", ".."), endpoint.get("/docs/{name}", "."), endpoint.get("/docs/{name}", ""),
        endpoint.get("/docs/{name}", String?.none), endpoint.get("/docs/{name}"), endpoint.get("/docs", 1),
        endpoint.get("/docs/{name}", ["a": 1]), endpoint.get("/a/%2E%2e/b"), endpoint.port(70000),
        endpoint.header("X-A", "a\r\nX-B: b"), endpoint.header("X-A", "a\nb"), endpoint.header("X A", "a"),
        endpoint.request("GET /x", "/"), endpoint.timeout(.nan), endpoint.timeout(-1), endpoint.reply(at: "a["),
        endpoint.query("n", Double.infinity), endpoint.post("/").form(3), endpoint.post("/").raw([1]),
        endpoint.query("f", RESTFile(data: Data())), endpoint.paginated(.link, total: .body("a[")),
        endpoint.post("/").multipart(["f": RESTFile(data: Data(), contentType: "a\r\nb")]),
    ])
    func refusesBeforeSending(route: RESTEndpoint) async throws {
        let transport = StubTransport { _ in RESTResponse(status: 204) }
        #expect(try await failure { try await transport.client.perform(route) }.kind == .invalidRequest)
        #expect(transport.requests.value.isEmpty)
    }

    @Test(arguments: [
        (RESTListStyle.repeat, "t=a&t=b%2Cc"), (.comma, "t=a,b%2Cc"), (.brackets, "t%5B%5D=a&t%5B%5D=b%2Cc"),
    ])
    func writesLists(style: RESTListStyle, query: String) async throws {
        #expect(try await sent(endpoint.query("t", ["a", "b,c"], style: style)).target == "/?" + query)
    }

    @Test func writesObjectsAndLeavesOutNil() async throws {
        let route = endpoint.query("f", ["age": ["gt": 3]]).query("a", Int?.none).query("b", [Int]()).query("c", true)
            .query("d", Date(timeIntervalSince1970: 0)).query("e", [["x": 1]]).header("X-None", String?.none)
        let request = try await sent(route)
        #expect(request.target == "/?f%5Bage%5D%5Bgt%5D=3&c=true&d=1970-01-01T00%3A00%3A00Z&e%5B0%5D%5Bx%5D=1")
        #expect(request.header("X-None") == nil)
    }

    @Test func writesAQueryModelAndItsSort() async throws {
        let query = Post.Query(authorID: 7, tags: ["a", "b"], sort: .descending(.title))
        #expect(try await sent(PostRoute.list(query).endpoint).target == "/posts.json?author_id=7&tags=a,b&sort=-title")
        let split = endpoint.queryFields(Post.Query(sort: .descending(.title))).sort("sort", direction: "order")
        #expect(try await sent(split).target == "/?sort=title&order=desc")
    }

    @Test func wrapsJSONInItsEnvelope() async throws {
        let request = try await sent(PostRoute.update(id: 1, Post.Patch(summary: .null)).endpoint)
        #expect(request.line == "PATCH /posts/1.json")
        #expect(request.text == #"{"post":{"summary":null}}"#)
        #expect(request.header("Content-Type") == "application/json")
        #expect(request.header("Accept") == "application/json")
        #expect(request.header("Accept-Language") == "en")
    }

    @Test func sendsNoBodyForNil() async throws {
        #expect(try await sent(endpoint.post("/").json(Post.Draft?.none)).body.isEmpty)
    }

    @Test func letsARouteNameItsContentType() async throws {
        let route = endpoint.patch("/").json(["a": 1]).header("Content-Type", "application/merge-patch+json")
        #expect(try await sent(route).header("Content-Type") == "application/merge-patch+json")
    }

    @Test func writesForms() async throws {
        let fields: JSONValue = ["a": "1+1 é", "tags": ["x", "y"], "gone": .null]
        let flat = try await sent(endpoint.post("/").form(fields))
        #expect(flat.text == "a=1%2B1%20%C3%A9&tags=x&tags=y&gone=")
        #expect(flat.header("Content-Type") == "application/x-www-form-urlencoded")
        let wrapped = try await sent(endpoint.post("/").form(fields).envelope("p"))
        #expect(wrapped.text.removingPercentEncoding == "p[a]=1+1 é&p[tags][]=x&p[tags][]=y&p[gone]=")
    }

    @Test func writesMultipart() async throws {
        let bytes = Data([0x00, 0xFF, 0x0D, 0x0A])
        let photo = RESTFile(data: bytes, name: "a\"b\r\n.png", contentType: "image/png")
        let request = try await sent(endpoint.post("/").multipart(Upload(caption: "hé", photo: photo)))
        let boundary = try #require(request.header("Content-Type")?.split(separator: "boundary=").last)
        let start = "--\(boundary)\r\nContent-Disposition: form-data; name="
        let head = "\(start)\"caption\"\r\n\r\nhé\r\n\(start)\"photo\"; filename=\"a%22b%0D%0A.png\"\r\n"
        let expected =
            Data("\(head)Content-Type: image/png\r\n\r\n".utf8) + bytes + Data("\r\n--\(boundary)--\r\n".utf8)
        #expect(request.body == expected)
    }

    @Test func movesRawBytesUntouched() async throws {
        let bytes = Data(0...255)
        let headers = [
            "Content-Type": "application/octet-stream", "Content-Disposition": #"inline; filename="../a;b""#,
        ]
        let server = try StubServer(.status(204), .bytes(bytes, headers: headers))
        try await server.blog.putFile(name: "a", RESTFile(data: bytes))
        let file = try await server.blog.file(name: "a")
        #expect(server.requests.first?.body == bytes)
        #expect(server.requests.first?.header("Content-Type") == "application/octet-stream")
        #expect(file == RESTFile(data: bytes, name: "a;b", contentType: "application/octet-stream"))
    }

    @Test func usesARoutesOwnPort() async throws {
        let (main, other) = (try StubServer(), try StubServer(.status(204)))
        try await main.client.perform(endpoint.get("/x").port(try #require(other.url.port)))
        #expect(main.lines.isEmpty)
        #expect(other.lines == ["GET /x"])
    }

    @Test func ranksHeadersAndPassesOptionsOn() async throws {
        let transport = StubTransport { _ in RESTResponse("[]") }
        var blog = BlogClient(transport: transport)
        blog.client.headers = ["accept-language": "fr", "X-App": "1", "X-Call": "client"]
        _ = try await blog.with(plugins: [RESTHeadersPlugin(["X-Call": "plugin"])]).search(q: "a")
        _ = try await blog.search(q: "a")
        let request = try #require(transport.requests.value.first)
        #expect(["Accept-Language", "X-App", "X-Call"].map { request.headers[$0] } == ["en", "1", "plugin"])
        #expect(request.timeout == 60 && request.cachePolicy == .reloadIgnoringLocalCacheData)
        #expect(transport.requests.value.last?.headers["X-Call"] == "client")
    }

    @Test func describesARoute() {
        let route = PostRoute.get(id: 1)
        #expect(route.method == .get && route.path == "/posts/1.json" && route.requiresAuth)
        #expect(!BlogRoute.logIn([:]).requiresAuth)
    }

    @Test func explainsAMissingOrFaultyBaseURL() async throws {
        #expect(try await failure { try await BlogClient().posts.get(1) }.description.contains("no base URL"))
        for host in ["", "a b", "file:///tmp", "api.test:99999999999999999999"] {
            let client = RESTClient(host: host, transport: StubTransport { _ in RESTResponse(status: 204) })
            #expect(try await failure { try await client.perform(endpoint) }.description.contains("base URL"))
        }
    }
}
