import Foundation
import RestGenStubServer
import Testing

@testable import RestGenRuntime

@Suite struct ReplyTests {
    private let draft: Post.Draft = Post.Draft(title: "a", done: false, authorID: 7)

    @Test func savesOnlyWhatChanged() async throws {
        let server = try StubServer { _ in .json(postJSON(1)) }
        let post = try await server.blog.posts.get(1)
        #expect(try await server.blog.posts.save(post, from: post) == post)
        #expect(server.requests.count == 1)
        var edited = post
        edited.done = true
        try await server.blog.posts.save(edited, from: post)
        #expect(server.requests.last?.text == #"{"post":{"done":true}}"#)
    }

    @Test func acceptsEmptyRepliesOnlyWhereItMay() async throws {
        let server = try StubServer(.status(204), .json(postJSON(1)), .status(200), .status(204))
        #expect(try await server.blog.posts.publish(id: 1) == nil)
        #expect(try await server.blog.posts.publish(id: 1)?.id == 1)
        try await server.blog.posts.delete(1)
        let error = try await failure { try await server.blog.posts.get(1) }
        #expect(error.kind == .emptyBody && error.description.contains("204"))
    }

    @Test func keepsTheReplyOfAFailure() async throws {
        let html = StubReply.json("<h1>Bad</h1>", status: 502, headers: ["Content-Type": "text/html", "X-Id": "9"])
        let server = try StubServer(.json(#"{"code":"taken"}"#, status: 409), html, .json(#"{"id":"x"}"#))
        let conflict = try await failure { try await server.blog.posts.get(1) }
        #expect(conflict.payload as? Problem == Problem(code: "taken"))
        #expect(conflict.body(as: Problem.self)?.code == "taken" && conflict.fieldErrors.isEmpty)
        let gateway = try await failure { try await server.blog.posts.get(1) }
        #expect(gateway.kind == .status && gateway.status == 502 && gateway.headers["x-id"] == "9")
        #expect(gateway.body == Data("<h1>Bad</h1>".utf8) && gateway.payload == nil)
        #expect(gateway.description == "GET \(server.url)/posts/1.json: the server answered 502")
        let garbled = try await failure { try await server.blog.posts.get(1) }
        #expect(garbled.kind == .decoding && garbled.status == 200 && garbled.cause is RESTDecodingError)
    }

    @Test(
        arguments: [
            (endpoint.fieldErrors(at: nil), 422, #"{"author":["bad"]}"#, "authorID"),
            (endpoint.fieldErrors(at: nil).validationStatus(400), 400, #"{"author_id":"bad"}"#, "authorID"),
            (endpoint.fieldErrors(at: nil).validationStatus(400), 404, #"{"detail":"bad"}"#, nil),
            (endpoint.fieldErrors(at: nil), 422, #"["bad"]"#, "base"),
            (endpoint, 422, #"{"errors":{"home":{"city":["bad"]}}}"#, "home.city"),
            (endpoint, 422, #"{"errors":[{"field":"author_id","code":"bad"}]}"#, "authorID"),
            (endpoint, 422, #"{"errors":7}"#, nil),
            (
                endpoint.fieldErrors(at: "errors", field: "source.pointer", message: "detail"), 422,
                #"{"errors":[{"source":{"pointer":"/data/attributes/title"},"detail":"bad"}]}"#, "title"
            ),
            (
                endpoint.fieldErrors(at: "detail", field: "loc", message: "msg"), 422,
                #"{"detail":[{"loc":["body","author_id"],"msg":"bad"}]}"#, "authorID"
            ),
        ] as [(RESTEndpoint, Int, String, String?)])
    func readsFieldErrors(route: RESTEndpoint, status: Int, body: String, field: String?) async throws {
        let client = StubTransport { _ in RESTResponse(body, status: status) }.client
        let error = try await failure { try await client.perform(route.model(Post.self)) }
        #expect(error.fieldErrors == field.map { [$0: ["bad"]] } ?? [:])
    }

    @Test(arguments: ["/posts/42", "/posts/42.json", "posts/42/?a=b", "https://elsewhere.test/v1/posts/42"])
    func fetchesARecordThatCreateOnlyPointsTo(location: String) async throws {
        let transport = StubTransport {
            $0.method == .post
                ? RESTResponse("", status: 201, headers: ["Location": location]) : RESTResponse(postJSON(42))
        }
        #expect(try await BlogClient(transport.client).posts.create(draft).id == 42)
        #expect(transport.requests.value.last?.description == "GET https://api.test/posts/42.json")
    }

    @Test func buildsARecordFromItsDraftAndLocation() async throws {
        let server = try StubServer(.status(201, headers: ["Location": "/posts/42.json"]))
        let post: Post = try await server.client.create(PostRoute.create(draft))
        #expect(try post == Post(json: Data(postJSON(42).utf8)))
    }

    @Test func explainsACreateThatGivesNoRecord() async throws {
        let server = try StubServer(
            .status(201), .status(201, headers: ["Location": "/posts/new"]),
            .status(201, headers: ["Location": "/posts/1"]), .status(500))
        for words in ["neither a body nor a Location", "does not end in a key", "should not be repeated"] {
            #expect(try await failure { try await server.blog.posts.create(draft) }.description.contains(words))
        }
    }

    @Test func fetchesAgainAfterAnEmptyUpdate() async throws {
        let server = try StubServer(.status(204), .json(postJSON(1, title: "b")))
        #expect(try await server.blog.posts.update(1, Post.Patch(title: "b")).title == "b")
        #expect(server.lines == ["PATCH /posts/1.json", "GET /posts/1.json"])
    }

    @Test func asksWhetherARecordExists() async throws {
        let server = try StubServer(.status(200), .status(404), .status(500))
        #expect(try await server.blog.posts.exists(1))
        #expect(try await !server.blog.posts.exists(1))
        #expect(try await failure { try await server.blog.posts.exists(1) }.status == 500)
        #expect(server.lines.first == "HEAD /posts/1.json")
    }

    @Test func readsTextInItsCharset() async throws {
        let server = try StubServer(.bytes(Data([0xE9]), headers: ["Content-Type": "text/plain; charset=ISO-8859-1"]))
        #expect(try await server.client.text(endpoint) == "é")
    }
}
