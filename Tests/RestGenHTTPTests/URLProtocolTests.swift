import Foundation
import RestGenHTTPServer
import RestGenMock
import RestGenTestSupport
import Testing

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Answers everything with one text.
struct FixedResponder: HTTPResponder {
    let text: String

    func immediateOutcome(for request: HTTPRequest) -> HTTPOutcome? {
        .reply(RESTResponse(status: 200, body: Data(text.utf8)))
    }
    func outcome(for request: HTTPRequest) async -> HTTPOutcome { immediateOutcome(for: request) ?? .drop }
}

/// Every URL is that of a listener which answers "network", so that a request which escapes is seen and goes no further.
@Suite final class URLProtocolTests: Sendable {
    private let responder: EchoResponder = EchoResponder()
    private let network: HTTPListener
    private let route: SessionRoute
    private let session: URLSession

    init() throws {
        network = try HTTPListener(host: "127.0.0.1", port: 0, responder: FixedResponder(text: "network"))
        route = SessionRoute { [responder] in responder }
        let configuration = route.configuration
        configuration.httpAdditionalHeaders = ["X-Note": "session"]
        session = URLSession(configuration: configuration)
    }

    @Test func passesOnTheTargetTheOriginAndTheHeaders() async throws {
        #expect(try await text(request("/a%2Fb/?q=a%2Bb+c#part")) == "GET /a%2Fb/?q=a%2Bb+c ")
        #expect(try await text(request("")) == "GET / ")
        #expect(try await text(request("/origin")) == network.url.absoluteString)
        var noted = try request("/header")
        #expect(try await text(noted) == "session")
        noted.setValue("own", forHTTPHeaderField: "x-note")
        #expect(try await text(noted) == "own")
    }

    @Test func passesOnABodyOrRefusesIt() async throws {
        let (post, body) = (try request("/a", method: "POST"), Data("hi".utf8))
        var (plain, streamed) = (post, post)
        plain.httpBody = body
        streamed.httpBodyStream = InputStream(data: body)
        for request in [plain, streamed] { #expect(try await text(request) == "POST /a hi") }
        #if canImport(FoundationNetworking)
            let error = await #expect(throws: URLError.self) { try await self.session.upload(for: post, from: body) }
            #expect(error?.code == .unsupportedURL)
        #else
            #expect(try await session.upload(for: post, from: body).0 == Data("POST /a hi".utf8))
        #endif
    }

    @Test func givesStatusesAndLeavesOutTheBodyOfHEAD() async throws {
        let (body, response) = try await session.data(for: request("/status?404", method: "HEAD"))
        #expect(
            body.isEmpty && response.expectedContentLength == 4 && (response as? HTTPURLResponse)?.statusCode == 404)
        #expect(try await session.data(for: request("/basic")).0 == Data([1]))
    }

    @Test func failsAsANetworkWould() async throws {
        var impatient = try request("/forever")
        impatient.timeoutInterval = 0.05
        #expect(await code(of: impatient) == .timedOut)
        #expect(try await code(of: request("/timeout")) == .timedOut)
        #expect(try await code(of: request("/drop")) == .networkConnectionLost)
    }

    @Test func cancellingARequestCancelsTheMocksWork() async throws {
        let call = Task { try await code(of: request("/forever")) }
        var events = responder.events.makeAsyncIterator()
        #expect(await events.next() == "waiting")
        call.cancel()
        #expect(try await call.value == .cancelled)
        #expect(await events.next() == "cancelled")
    }

    /// Through the transport: on Linux `data(for:)` itself can deadlock when it is cancelled just as it ends.
    @Test func eachCallEndsOnceWheneverItIsCancelled() async throws {
        var random = SeededGenerator(seed: 5)
        let transport = RESTURLSessionTransport(session: session)
        let url = try #require(request("/a").url)
        for _ in 0..<25 {
            let calls = (0..<20).map { _ in Task { try await transport.send(RESTRequest(method: .get, url: url)).text }
            }
            for call in calls.shuffled(using: &random) {
                usleep(.random(in: 0..<100, using: &random))
                call.cancel()
            }
            for call in calls {
                do {
                    #expect(try await call.value == "GET /a ")
                } catch {
                    #expect(error is CancellationError)
                }
            }
        }
    }

    @Test func eachSessionReachesOnlyItsOwnMock() async throws {
        try await withThrowingTaskGroup(of: Void.self) { group in
            for index in 0..<40 {
                group.addTask {
                    var route: SessionRoute? = SessionRoute { FixedResponder(text: "\(index)") }
                    let session = URLSession(configuration: try #require(route).configuration)
                    #expect(try await self.text(self.request("/"), in: session) == "\(index)")
                    route = nil
                    #expect(try await self.code(of: self.request("/"), in: session) == .cannotConnectToHost)
                }
            }
            try await group.waitForAll()
        }
    }

    @Test func aSessionReachesAMockServerWithoutKeepingIt() async throws {
        let mock = try MockServer()
        defer { withExtendedLifetime(mock) {} }
        try mock.add(MockResource("Note", path: "/notes", fields: ["text": .string]))
        let (first, second) = (mock.sessionConfiguration, mock.sessionConfiguration)
        var post = try request("/notes", method: "POST")
        post.setValue("application/json", forHTTPHeaderField: "Content-Type")
        post.httpBody = Data(#"{"text":"hi"}"#.utf8)
        #expect(try await text(post, in: URLSession(configuration: first)) == #"{"id":1,"text":"hi"}"#)
        #expect(try await text(request("/notes"), in: URLSession(configuration: second)) == #"[{"id":1,"text":"hi"}]"#)
        let unused = try MockServer().sessionConfiguration
        #expect(try await code(of: request("/notes"), in: URLSession(configuration: unused)) == .cannotConnectToHost)
    }

    @Test func eachConfigurationHasItsOwnHeadersAndTimeout() async throws {
        let mock = try MockServer()
        let sessions = ["a", "b"].map { note in
            let configuration = mock.sessionConfiguration
            (configuration.httpAdditionalHeaders, configuration.timeoutIntervalForRequest) = (
                ["X-Note": note], note == "a" ? 0.05 : 60
            )
            return URLSession(configuration: configuration)
        }
        _ = try await text(request("/"), in: sessions[1])
        #expect(mock.requests.map { $0.request.headers["X-Note"] } == ["b"])
        mock.latency = .seconds(3600) ... .seconds(3600)
        #expect(try await code(of: request("/"), in: sessions[0]) == .timedOut)
    }

    @Test func aTransportSendsItsSessionsHeadersToTheirOwnOriginOnly() async throws {
        let mock = try MockServer()
        try mock.add(MockResource("Note", path: "/notes", fields: ["text": .string]))
        let configuration = mock.sessionConfiguration
        configuration.httpAdditionalHeaders = ["Authorization": "Bearer mine"]
        let transport = RESTURLSessionTransport(session: URLSession(configuration: configuration))
        let (url, body) = (try #require(request("/notes").url), Data(#"{"text":"hi"}"#.utf8))
        #expect(try await transport.send(RESTRequest(method: .post, url: url, body: body)).status == 201)
        mock.failNext(.status(307, headers: ["Location": "http://localhost:\(network.port)/notes"]))
        #expect(try await transport.send(RESTRequest(url: url)).text == #"[{"id":1,"text":"hi"}]"#)
        #expect(mock.requests.map { $0.request.headers["Authorization"] } == ["Bearer mine", "Bearer mine", nil])
    }

    /// In a process of its own, since the shared session is everyone's.
    @Test func interceptsAHostUntilItsTokenGoes() async {
        await #expect(processExitsWith: .success) {
            let tests = try URLProtocolTests()
            let fetch = { try await tests.text(tests.request("/"), in: .shared) }
            let other = try MockServer().intercept(host: "localhost")
            #expect(try await fetch() == "network")
            var token: MockInterception? = try MockInterception(host: "127.0.0.1", responder: FixedResponder(text: "a"))
            #expect(try await fetch() == "a")
            for host in ["127.0.0.1", "http://127.0.0.1", "127.0.0.1:1", ""] {
                #expect(throws: (any Error).self) { try MockInterception(host: host, responder: EchoResponder()) }
            }
            token?.cancel()
            let second = try MockInterception(host: "127.0.0.1", responder: FixedResponder(text: "b"))
            token = nil
            #expect(try await fetch() == "b")
            second.cancel()
            #expect(try await fetch() == "network")
            other.cancel()
        }
    }

    #if canImport(FoundationNetworking)
        @Test func refusesAnInterceptionThatWouldNotWork() async {
            await #expect(processExitsWith: .success) {
                _ = (URLSession(configuration: .ephemeral), URLSession.shared)
                let error = #expect(throws: (any Error).self) {
                    try MockInterception(host: "127.0.0.1", responder: EchoResponder())
                }
                #expect(error?.localizedDescription.contains("must precede") == true)
            }
        }

        @Test func refusesADownloadTask() async throws {
            let error = await #expect(throws: URLError.self) {
                try await self.session.download(for: self.request("/a"))
            }
            #expect(error?.code == .unsupportedURL)
        }
    #endif

    private func request(_ target: String, method: String = "GET") throws -> URLRequest {
        var request = URLRequest(url: try #require(URL(string: network.url.absoluteString + target)))
        request.httpMethod = method
        return request
    }

    private func text(_ request: URLRequest, in other: URLSession? = nil) async throws -> String {
        String(decoding: try await (other ?? session).data(for: request).0, as: UTF8.self)
    }

    private func code(of request: URLRequest, in other: URLSession? = nil) async -> URLError.Code? {
        await #expect(throws: URLError.self) { try await self.text(request, in: other) }?.code
    }
}
