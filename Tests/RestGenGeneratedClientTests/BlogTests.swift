import Foundation
import RestGenRuntime
import RestGenStubServer
import Testing

/// The calls of the README, against a server that shares no code with the client.
@Suite struct BlogTests {
    private let hello: String = #"{"id":1,"title":"Hi","summary":"S","status":"draft","tags":[],"author_id":2}"#

    @Test func createsInRailsConventions() async throws {
        let server = try StubServer(.json(hello, status: 201))
        let post = try await BlogClient(baseURL: server.url, auth: .bearer("t")).posts.create(
            Post.Draft(title: "Hi", authorID: 2))
        #expect(post == Post(id: 1, title: "Hi", summary: "S", authorID: 2))
        let request = try #require(server.requests.first)
        #expect(request.line == "POST /posts.json")
        #expect(request.text == #"{"post":{"title":"Hi","status":"draft","tags":[],"author_id":2}}"#)
        #expect(request.header("Authorization") == "Bearer t" && request.header("Accept-Language") == "en")
    }

    @Test func savingSendsOnlyWhatChangedAndElseNothing() async throws {
        let server = try StubServer(.json(hello))
        let blog = BlogClient(baseURL: server.url, auth: .bearer("t"))
        let post = try Post(json: Data(hello.utf8))
        var edited = post
        #expect(try await blog.posts.save(edited, from: post) == post)
        (edited.summary, edited.status) = (nil, .published)
        try await blog.posts.save(edited, from: post)
        #expect(server.requests.map(\.line) == ["PATCH /posts/1.json"])
        #expect(server.requests.first?.text == #"{"post":{"summary":null,"status":"published"}}"#)
    }

    @Test func followsRelationsFiltersAndCustomRoutes() async throws {
        let ada = #"{"id":2,"name":"Ada","joined_at":"2024-01-02T03:04:05Z"}"#
        let server = try StubServer(
            .json("[\(hello)]"), .json(ada), .json("[]"), .json(hello), .json(hello), .status(204))
        let blog = BlogClient(baseURL: server.url, auth: .bearer("t"))
        let post = try #require(try await blog.people.posts(of: 2).first)
        #expect(try await blog.posts.author(of: post).name == "Ada")
        #expect(try await blog.posts.list(Post.Query(status: .draft, sort: .descending(.title), pageSize: 5)).isEmpty)
        try await blog.posts.publish(id: 1)
        try await blog.posts.createForAuthor(Post.Draft(title: "Hi", authorID: 2))
        try await blog.posts.delete(1)
        let lines = [
            "GET /people/2/posts.json", "GET /people/2.json", "GET /posts.json?status=draft&sort=-title&per_page=5",
            "POST /posts/1/publish.json", "POST /people/2/posts.json", "DELETE /posts/1.json",
        ]
        #expect(server.requests.map(\.line) == lines)
    }

    @Test func loggingInSendsNoToken() async throws {
        let server = try StubServer(.json(#"{"token":"new"}"#))
        let reply = try await BlogClient(baseURL: server.url, auth: .bearer("old")).logIn(
            .init(username: "a", password: "b"))
        #expect(reply.token == "new")
        #expect(server.requests.map { $0.header("Authorization") } == [nil])
    }

    @Test func aRouteDescribesItself() {
        let route = PostRoute.get(id: 1)
        #expect(route.method == .get && route.path == "/posts/1.json" && route.requiresAuth)
        #expect(!BlogRoute.logIn(.init(username: "a", password: "b")).requiresAuth)
    }

    @Test func fieldErrorsHaveSwiftNames() async throws {
        let server = try StubServer(.json(#"{"title":["can't be blank"],"author":["must exist"]}"#, status: 422))
        let error = await #expect(throws: RESTError.self) {
            try await BlogClient(baseURL: server.url, auth: .bearer("t")).posts.create(
                Post.Draft(title: "", authorID: 9))
        }
        #expect(error?.fieldErrors == ["title": ["can't be blank"], "authorID": ["must exist"]])
    }

    @Test func readOnlyAndWriteOnlyFieldsAreOnOneSideEach() {
        let labels: (Any) -> [String] = { Mirror(reflecting: $0).children.compactMap(\.label) }
        #expect(labels(Person.Draft(name: "a", password: "p")) == ["name", "city", "password"])
        #expect(labels(Person(id: 1, name: "a", joinedAt: .now)) == ["id", "name", "city", "joinedAt"])
    }
}
