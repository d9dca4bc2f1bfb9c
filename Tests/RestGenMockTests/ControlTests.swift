import Foundation
import RestGenMock
import RestGenTestSupport
import Testing

@Suite struct ControlTests {
    private let mock: MockServer
    private let blog: BlogClient

    init() throws {
        mock = try MockServer(BlogFixtures.blueprint)
        blog = BlogClient(transport: mock.transport)
    }

    @Test func fixturesAreServedAndMoreCanBeInserted() async throws {
        let inserted = try [mock.insert(Post.fixture(title: "Hi")), mock.insert(Post.fixture(title: "Hi"))]
        #expect(inserted.map(\.id) == [21, 22])
        #expect(
            try await blog.posts.all(Post.Query(pageSize: 5)).reduce(into: []) { $0.append($1) }
                == mock.records(Post.self))
        #expect(mock.requests.map(\.route) == Array(repeating: "Post.list", count: 5))
        #expect(try await blog.posts.author(of: inserted[0]).name == "Ada")
    }

    @Test func aWriteOnlyFieldIsNeverEchoed() async throws {
        let response = try await blog.client.send(PersonRoute.create(Person.Draft(name: "a", password: "hunter2")))
        #expect(try !response.text.contains("hunter2") && !mock.records(of: "Person").description.contains("hunter2"))
    }

    @Test func aPlannedFailureChangesNothingAndResetRestoresTheSeed() async throws {
        let (seed, clock) = (try mock.records(Post.self), ManualClock())
        (mock.clock, mock.latency) = (clock, .milliseconds(200) ... .milliseconds(200))
        mock.failNext(PostRoute.update(id: 1, Post.Patch()), status: 503)
        let first = Task { try await blog.posts.update(1, Post.Patch(title: "New")) }
        await clock.waitForSleepers()
        #expect(mock.requests.isEmpty)
        clock.advance(by: .milliseconds(200))
        #expect(await #expect(throws: RESTError.self) { try await first.value }?.body(as: Problem.self)?.code == 503)
        #expect(try mock.records(Post.self) == seed)
        mock.latency = .zero ... .zero
        #expect(try await blog.posts.update(1, Post.Patch(title: "New")).title == "New")
        try await blog.people.delete(1)
        try mock.reset()
        #expect(try mock.records(Post.self) == seed && mock.requests.isEmpty)
    }

    @Test func aCancelledRequestChangesNothing() async throws {
        let clock = ManualClock()
        (mock.clock, mock.latency) = (clock, .seconds(1) ... .seconds(2))
        let call = Task { try await blog.posts.delete(1) }
        await clock.waitForSleepers()
        call.cancel()
        await #expect(throws: CancellationError.self) { try await call.value }
        #expect(try mock.records(Post.self).count == 20)
    }

    @Test func eachKindOfFailureReachesTheClient() async throws {
        mock.failNext(PostRoute.get(id: 2), status: 502, body: "<html>")
        mock.failNext(PostRoute.get(id: 1), with: .timeout)
        mock.failNext(.droppedConnection, method: .get, path: "/posts/1", times: 1)
        var errors: [RESTError?] = []
        for id in [1, 2] { errors.append(await #expect(throws: RESTError.self) { try await blog.posts.get(id) }) }
        #expect(errors.map { $0?.kind } == [.timedOut, .status] && errors[1]?.response?.text == "<html>")
        #expect(await #expect(throws: RESTError.self) { try await blog.posts.get(1) }?.kind == .transport)
        #expect(try await blog.posts.get(1).id == 1)
        #expect(mock.requests.map(\.status) == [nil, 502, nil, 200])
    }

    @Test func aShareOfRequestsFailsRepeatablyAndTheLogIsBounded() throws {
        let runs = try (0..<2).map { _ in
            let mock = try MockServer.desk()
            mock.fail(share: 0.25, with: .status(500))
            let statuses = try (0..<1100).map { _ in try mock.call("GET /version").status }
            #expect(mock.requests.map(\.id) == Array(101...1100))
            return statuses
        }
        #expect(runs[0] == runs[1] && (225...325).contains(runs[0].count { $0 == 500 }))
    }

    @Test func credentialsAreCheckedOnlyWhenAskedFor() async throws {
        #expect(try await blog.posts.get(1).id == 1)
        mock.credentials = .token("right")
        #expect(await #expect(throws: RESTError.self) { try await blog.posts.get(1) }?.status == 401)
        let wrong = try mock.call("DELETE /posts/1.json", headers: ["Authorization": "Bearer wrong"])
        #expect(wrong.status == 401 && wrong.headers["WWW-Authenticate"]?.hasPrefix("Bearer") == true)
        #expect(try await !blog.logIn(.init(username: "a", password: "b")).token.isEmpty)
        #expect(try await BlogClient(auth: .bearer("right"), transport: mock.transport).posts.get(1).id == 1)
    }

    @Test func aControllerWrapsOrReplacesAnAction() async throws {
        mock.handle(.update, of: Post.self) { request, next in
            var request = request
            request.json = ["title": .string("Post " + (request.parameters["id"] ?? ""))]
            return try await next(request)
        }
        mock.handle("logIn") { _, _ in try RESTResponse(json: LogInResult(token: "mine")) }
        mock.handle(.list, of: Post.self) { _, _ in throw MockError("broken") }
        #expect(try await blog.posts.update(3, Post.Patch(title: "x")).title == "Post 3")
        #expect(try await blog.logIn(.init(username: "a", password: "b")).token == "mine")
        #expect(await #expect(throws: RESTError.self) { try await blog.people.posts(of: 1) }?.status == 500)
        mock.handle(.list, of: Post.self, nil)
        #expect(try await blog.people.posts(of: 1).count == 20)
    }

    @Test func serializersAreReplacedWhileRunning() throws {
        let mock = try MockServer.desk()
        mock.serializer = MockSerializer(
            record: { ["one": $0] }, list: { ["all": .array($0)] }, request: { $0["in"] ?? .null })
        mock.setSerializer(MockSerializer(record: { $0["name"] ?? .null }), for: Folder.self)
        #expect(try mock.call("POST /folders", #"{"in":{"name":"f"}}"#).text == #""f""#)
        #expect(try mock.call("GET /folders").text == #"{"all":[{"id":1,"name":"f"}]}"#)
        mock.setSerializer(nil, for: Folder.self)
        #expect(try mock.call("GET /folders/1").text == #"{"one":{"id":1,"name":"f"}}"#)
    }

    @Test func resourcesComeAndGoWithNoSchema() throws {
        let mock = try MockServer()
        try mock.add(MockResource("Toy", path: "/toys", fields: [:]))
        try mock.add(MockResource("Owner", path: "/owners", fields: ["name": .string]))
        try mock.add(
            MockResource("Pet", path: "/pets", fields: ["age": .optional(.int)], belongsTo: ["owner_id": "Owner"]))
        try mock.drop("Toy")
        try mock.call("POST /owners", #"{"name":"a"}"#)
        #expect(try mock.call("POST /owners/1/pets", "{}").text == #"{"id":1,"age":null,"owner_id":1}"#)
        #expect(try mock.call("PUT /pets/1", #"{"age":3}"#).json["age"] == 3)
        #expect(throws: MockError.self) { try mock.drop("Owner") }
        #expect(throws: MockError.self) { try mock.add(MockResource("Other", path: "/pets", fields: [:])) }
        try mock.drop("Pet")
        #expect(try mock.call("GET /pets").status == 404 && mock.call("DELETE /owners/1").status == 204)
    }

    @Test func aBadRecordIsRefusedByIndexAndFieldAndNothingIsLoaded() throws {
        let mock = try MockServer.desk()
        let data = { (last: String) in
            Data(#"{"notes":[{"title":"a","folderId":5,"x":1},\#(last)],"folders":[{"id":5,"name":"f"}]}"#.utf8)
        }
        #expect(
            #expect(throws: MockError.self) { try mock.insert(collections: data(#"{"title":7}"#)) }?.description
                == "notes[1]: 'title' must be a string")
        #expect(
            #expect(throws: MockError.self) { try mock.insert(collections: Data(#"{"nots":[]}"#.utf8)) }?.description
                .contains("nots") == true)
        #expect(try mock.records(Note.self).isEmpty && mock.records(Folder.self).isEmpty)
        try mock.insert(collections: data(#"{"id":1,"title":"b"}"#))
        #expect(try mock.records(Note.self).map(\.id) == [2, 1] && mock.records(of: "Note")[0]["x"] == nil)
    }

    @Test func recordsChangeBehindTheClientsBack() async throws {
        var post = try await blog.posts.get(1)
        (post.title, post.summary) = ("Theirs", nil)
        try mock.update(post)
        #expect(try await blog.posts.get(1) == post)
        try mock.delete(post)
        #expect(throws: MockError.self) { try mock.update(post) }
    }
}
