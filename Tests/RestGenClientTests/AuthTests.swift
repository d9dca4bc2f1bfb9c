import Foundation
import RestGenRuntime
import RestGenStubServer
import Testing

@Suite(.timeLimit(.minutes(5))) struct AuthTests {
    private struct Expired: Error {}

    @Test(
        arguments: [
            (RESTAuth.bearer("t"), endpoint.auth(.bearer), "Authorization", "Bearer t"),
            (.bearer("t"), endpoint, "Authorization", "Bearer t"),
            (.bearer("t"), endpoint.noAuth(), "Authorization", nil),
            (.bearer("t"), endpoint.auth(.header("Authorization", prefix: "Token ")), "Authorization", "Token t"),
            (.key("k"), endpoint.optionalAuth(.header("X-Key")), "X-Key", "k"),
            (.key("k", in: .header("X-Key")), endpoint, "X-Key", "k"),
            (
                .bearer("t").and(.basic(username: "a", password: "é")), endpoint.auth(.basic), "Authorization",
                "Basic YTrDqQ=="
            ),
            (.basic(username: "a", password: "b"), endpoint.optionalAuth(.bearer), "Authorization", nil),
            (.provider { nil }, endpoint.auth(.bearer), "Authorization", nil),
        ] as [(RESTAuth, RESTEndpoint, String, String?)])
    func placesTheCredential(auth: RESTAuth, route: RESTEndpoint, header: String, value: String?) async throws {
        let server = try StubServer(.status(204))
        try await RESTClient(baseURL: server.url, auth: auth).perform(route)
        #expect(server.requests.map { $0.header(header) } == [value])
    }

    @Test(arguments: [RESTAuth.basic(username: "a", password: "s3cret"), .bearer("s3cret\n")])
    func refusesACredentialThatDoesNotFit(auth: RESTAuth) async throws {
        let blog = BlogClient(auth: auth, transport: StubTransport { _ in RESTResponse(postJSON(1)) })
        let error = try await failure { try await blog.posts.get(1) }
        #expect(error.kind == .invalidRequest && !error.description.contains("s3cret"))
    }

    @Test(arguments: [StubReply.status(500), .drop]) func keepsAKeyOutOfErrors(reply: StubReply) async throws {
        let server = try StubServer(reply)
        let client = RESTClient(baseURL: server.url, auth: .key("s3cret+"))
        let error = try await failure { try await client.perform(endpoint.get("/a").auth(.query("key"))) }
        var text = "\(error) \(error.localizedDescription) \(String(describing: error.cause))"
        dump(error, to: &text)
        dump(client.auth, to: &text)
        #expect(server.lines.first == "GET /a?key=s3cret%2B" && !text.contains("s3cret"))
    }

    @Test func replaysABodyWithTheNewToken() async throws {
        let server = try StubServer(.status(401), .status(204))
        let client = RESTClient(baseURL: server.url, auth: .refreshing("T1") { "T2" })
        try await client.perform(endpoint.post("/a").json(["a": 1]))
        #expect(server.requests.map { $0.header("Authorization") } == ["Bearer T1", "Bearer T2"])
        #expect(server.requests.map(\.text) == [#"{"a":1}"#, #"{"a":1}"#])
    }

    @Test func replaysOnlyOnceAndNeverForALogIn() async throws {
        let server = try StubServer { _ in .status(401) }
        let refreshes = StubBox(0)
        let auth = RESTAuth.refreshing("T1") {
            refreshes.withLock { $0 += 1 }
            return "T2"
        }
        let blog = BlogClient(baseURL: server.url, auth: auth)
        #expect(try await failure { try await blog.logIn([:]) }.status == 401)
        #expect(refreshes.value == 0 && server.requests.map { $0.header("Authorization") } == [nil])
        #expect(try await failure { try await blog.posts.get(1) }.status == 401)
        #expect(refreshes.value == 1 && server.requests.count == 3)
    }

    @Test(arguments: [true, false]) func sharesOneRefresh(succeeds: Bool) async throws {
        let (arrived, started, mayFinish, mayAnswerLate) = (Signal(), Signal(), Signal(), Signal())
        let refreshes = StubBox(0)
        let transport = StubTransport { request in
            if request.headers["Authorization"] == "Bearer T2" { return RESTResponse(status: 204) }
            arrived.send()
            if request.url.path == "/19" { await mayAnswerLate.wait() }
            return RESTResponse(status: 401)
        }
        var configured = transport.client
        configured.auth = .refreshing("T1") {
            refreshes.withLock { $0 += 1 }
            started.send()
            await mayFinish.wait()
            guard succeeds else { throw Expired() }
            return "T2"
        }
        let client = configured
        let calls = (0..<20).map { index in Task { try await client.perform(endpoint.get("/{n}", index)) } }
        await arrived.wait(times: 20)
        await started.wait()
        calls[0].cancel()
        await #expect(throws: CancellationError.self) { try await calls[0].value }
        mayFinish.send()
        for (index, call) in calls.enumerated().dropFirst() {
            if index == 19 { mayAnswerLate.send() }
            if succeeds {
                try await call.value
            } else {
                let error = try await failure { try await call.value }
                #expect(error.kind == .authentication && error.status == 401 && error.cause is Expired)
            }
        }
        #expect(refreshes.value == 1)
        #expect(transport.requests.value.count == (succeeds ? 39 : 20))
    }

    @Test func doesNotWaitForItselfWhenARefreshUsesTheClient() async throws {
        let shared = StubBox(StubTransport { _ in RESTResponse(status: 401) }.client)
        shared.withLock { $0.auth = .refreshing("T1") { try await shared.value.text(endpoint) } }
        #expect(try await failure { try await shared.value.perform(endpoint) }.kind == .authentication)
    }
}
