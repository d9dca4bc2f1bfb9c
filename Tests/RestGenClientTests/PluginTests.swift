import Foundation
import RestGenRuntime
import RestGenStubServer
import Testing

/// Records each wait instead of waiting.
private struct RecordingClock: Clock {
    let waits: StubBox<[Duration]> = StubBox([])
    let now: ContinuousClock.Instant = .now
    let minimumResolution: Duration = .zero

    func sleep(until deadline: ContinuousClock.Instant, tolerance: Duration?) async throws {
        waits.withLock { $0.append(deadline - now) }
    }
}

private struct Marker: RESTPlugin {
    let name: String

    func prepare(_ request: inout RESTRequest) { request.headers.add("X-Way", name) }

    func process(_ response: inout RESTResponse, for request: RESTRequest) { response.body += Data(name.utf8) }
}

private struct Network: RESTReachability {
    let isReachable: Bool
}

@Suite(.timeLimit(.minutes(5))) struct PluginTests {
    private let clock: RecordingClock = RecordingClock()

    private func retrying(_ server: StubServer) -> RESTClient {
        server.client.with(plugins: [RESTRetryPlugin(clock: clock)])
    }

    @Test func runsInOrderAndBackAgain() async throws {
        let client = StubTransport { RESTResponse(($0.headers["X-Way"] ?? "") + "|") }.client
        let response = try await client.with(plugins: [Marker(name: "a")]).send(endpoint, plugins: [Marker(name: "b")])
        #expect(response.text == "a, b|ba")
    }

    @Test func retriesAndHonoursRetryAfter() async throws {
        let server = try StubServer(.status(503), .status(429, headers: ["Retry-After": "2"]), .json("1"))
        #expect(try await retrying(server).text(endpoint) == "1" && server.requests.count == 3)
        let waits = clock.waits.value
        try #require(waits.count == 2)
        #expect(waits[0] >= .milliseconds(250) && waits[0] <= .milliseconds(500) && waits[1] == .seconds(2))
    }

    @Test func readsADateInRetryAfter() async throws {
        let headers = ["Date": "Sun, 06 Nov 1994 08:49:37 GMT", "Retry-After": "Sun, 06 Nov 1994 08:49:40 GMT"]
        let server = try StubServer(.status(503, headers: headers), .status(204))
        try await retrying(server).perform(endpoint)
        #expect(clock.waits.value == [.seconds(3)] && server.requests.count == 2)
    }

    @Test(arguments: [
        (endpoint, StubReply.status(503), 3), (endpoint, .drop, 3), (endpoint, .status(404), 1),
        (endpoint.post("/"), .status(503), 1), (endpoint.post("/").header("Idempotency-Key", "a"), .status(503), 3),
        (endpoint, .status(503, headers: ["Retry-After": "1e999"]), 1),
        (endpoint, .status(503, headers: ["Retry-After": "nan"]), 3),
    ])
    func boundsItsAttempts(route: RESTEndpoint, reply: StubReply, attempts: Int) async throws {
        let server = try StubServer { _ in reply }
        _ = try await failure { try await retrying(server).perform(route) }
        #expect(server.requests.count == attempts)
    }

    @Test func cancelsAWait() async throws {
        let answered = Signal()
        let transport = StubTransport { _ in
            answered.send()
            return RESTResponse("", status: 503, headers: ["Retry-After": "900"])
        }
        let client = transport.client.with(plugins: [RESTRetryPlugin(maximumDelay: .seconds(900))])
        let call = Task { try await client.perform(endpoint) }
        await answered.wait()
        call.cancel()
        await #expect(throws: CancellationError.self) { try await call.value }
        #expect(transport.requests.value.count == 1)
    }

    @Test func revalidatesWithETagsForEachUser() async throws {
        let server = try StubServer {
            $0.header("If-None-Match") == nil ? .json(postJSON(1), headers: ["ETag": #"W/"1""#]) : .status(304)
        }
        let plugin = RESTETagPlugin()
        for token in ["a", "a", "b"] {
            let blog = BlogClient(baseURL: server.url, auth: .bearer(token), plugins: [plugin])
            #expect(try await blog.posts.get(1).id == 1)
        }
        #expect(server.requests.map { $0.header("If-None-Match") } == [nil, #"W/"1""#, nil])
    }

    @Test func forgetsWhatDoesNotFitOrMayNotBeStored() async throws {
        let transport = StubTransport { request in
            let control = request.url.path == "/private" ? "no-store" : "private"
            return RESTResponse(String(repeating: "a", count: 400), headers: ["ETag": "1", "Cache-Control": control])
        }
        let client = transport.client.with(plugins: [RESTETagPlugin(capacity: 1000)])
        for path in ["/a", "/b", "/a", "/c", "/a", "/b", "/private", "/private"] {
            try await client.perform(endpoint.get(path))
        }
        let asked = transport.requests.value.map { $0.headers["If-None-Match"] != nil }
        #expect(asked == [false, false, true, false, true, false, false, false])
    }

    @Test(arguments: [RESTAuthScheme.bearer, .header("X-K"), .query("k")])
    func logsWithoutCredentials(scheme: RESTAuthScheme) async throws {
        let log = StubBox("")
        var client = StubTransport { _ in
            RESTResponse(
                #"{"access_token":"s3cret2","echo":"s3cret1","name":"Ada"}"#, headers: ["Set-Cookie": "s3cret3"])
        }.client
        client.auth = .key("s3cret1")
        client.plugins = [RESTLoggingPlugin(.bodies) { entry in log.withLock { $0 += entry + "\n" } }]
        let route = endpoint.post("/a").auth(scheme).query("api-key", "s3cret4").query("q", "seen")
        try await client.perform(route.json(["user": ["password": "s3cret5"]]))
        try await client.perform(route.form(["password": "s3cret6"]))
        #expect(!log.value.contains("s3cret"))
        for words in ["--> POST https://api.test/a?q=seen", "<-- 200", #""name":"Ada""#, "password=hidden"] {
            #expect(log.value.contains(words))
        }
    }

    @Test(arguments: [true, false]) func failsAtOnceWhenOffline(isReachable: Bool) async throws {
        let transport = StubTransport { _ in RESTResponse(status: 500) }
        let plugins: [any RESTPlugin] = [RESTReachabilityPlugin(Network(isReachable: isReachable))]
        let error = try await failure { try await transport.client.send(endpoint, plugins: plugins) }
        #expect(error.kind == (isReachable ? .status : .offline))
        #expect(transport.requests.value.count == (isReachable ? 1 : 0))
    }
}
