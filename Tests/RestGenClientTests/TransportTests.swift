import Foundation
import RestGenStubServer
import Testing

@testable import RestGenRuntime

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Answers as a full cache does on a device with no network.
private final class CacheOnlyProtocol: URLProtocol {
    static var transport: RESTURLSessionTransport {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.protocolClasses = [CacheOnlyProtocol.self]
        return RESTURLSessionTransport(session: URLSession(configuration: configuration))
    }

    override class func canInit(with request: URLRequest) -> Bool { true }
    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
    override func stopLoading() {}

    override func startLoading() {
        guard request.cachePolicy == .returnCacheDataDontLoad, let url = request.url,
            let response = HTTPURLResponse(url: url, statusCode: 203, httpVersion: nil, headerFields: nil)
        else {
            client?.urlProtocol(self, didFailWithError: URLError(.notConnectedToInternet))
            return
        }
        client?.urlProtocol(self, didReceive: response, cacheStoragePolicy: .notAllowed)
        client?.urlProtocolDidFinishLoading(self)
    }
}

/// Fails with the `URLError` whose code is the path, or first redirects a POST there.
private final class FailingProtocol: URLProtocol {
    static let codes: [URLError.Code] = [
        .appTransportSecurityRequiresSecureConnection, .notConnectedToInternet, .cannotConnectToHost,
    ]

    static var client: RESTClient {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.protocolClasses = [FailingProtocol.self]
        let transport = RESTURLSessionTransport(session: URLSession(configuration: configuration))
        return RESTClient(host: "127.0.0.1", transport: transport)
    }

    override class func canInit(with request: URLRequest) -> Bool { true }
    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
    override func stopLoading() {}

    override func startLoading() {
        guard request.httpMethod == "POST", let url = request.url,
            let response = HTTPURLResponse(
                url: url, statusCode: 303, httpVersion: nil, headerFields: ["Location": url.path])
        else {
            let code = Self.codes.first { String($0.rawValue) == request.url?.lastPathComponent }
            client?.urlProtocol(self, didFailWithError: URLError(code ?? .unknown))
            return
        }
        client?.urlProtocol(self, didReceive: response, cacheStoragePolicy: .notAllowed)
        client?.urlProtocolDidFinishLoading(self)
    }
}

@Suite(.timeLimit(.minutes(5))) struct TransportTests {
    @Test(arguments: [#"Basic realm="a""#, #"Bearer realm="a""#, #"Digest realm="a", nonce="b""#, "Token"])
    func returnsAChallengeAsAReply(challenge: String) async throws {
        let server = try StubServer(.json(#"{"code":"no"}"#, status: 401, headers: ["WWW-Authenticate": challenge]))
        let error = try await failure { try await server.blog.posts.get(1) }
        #expect(error.status == 401 && error.body(as: Problem.self)?.code == "no")
        #expect(server.requests.count == 1)
    }

    @Test(arguments: [RESTAuthScheme.bearer, .header("X-Key"), .query("key")])
    func takesCredentialsOnlyToTheirOrigin(scheme: RESTAuthScheme) async throws {
        let other = try StubServer(.json("1"))
        let server = try StubServer { request in
            let echoed = "\(other.url)/c" + request.target.drop { $0 != "?" }
            return .json("0", status: 302, headers: ["Location": request.target.hasPrefix("/a") ? "/b" : echoed])
        }
        let client = RESTClient(baseURL: server.url, auth: .key("s3cret"))
        let response = try await client.send(endpoint.get("/a").auth(scheme).header("X-Own", "a"))
        #expect(response.text == "1" && response.url?.path == "/c")
        #expect(server.requests.map { $0.head.contains("s3cret") } == [true, true])
        #expect(other.requests.map { $0.head.contains("s3cret") || $0.header("X-Own") != nil } == [false])
    }

    @Test func doesNotRefreshForAnotherOrigins401() async throws {
        let other = try StubServer(.status(401))
        let server = try StubServer(.status(302, headers: ["Location": other.url.absoluteString]))
        let client = RESTClient(baseURL: server.url, auth: .refreshing("T1") { "T2" })
        #expect(try await failure { try await client.send(endpoint) }.status == 401)
        #expect(server.requests.count == 1 && other.requests.count == 1)
    }

    @Test(arguments: [(301, nil), (302, nil), (303, "GET /b "), (307, "POST /b 1"), (308, "POST /b 1")])
    func neverTurnsAWriteIntoAReadUnasked(status: Int, second: String?) async throws {
        let server = try StubServer(.status(status, headers: ["Location": "/b"]), .status(204))
        let response = try? await server.client.send(endpoint.post("/a").json(1))
        #expect(server.requests.dropFirst().first.map { "\($0.line) \($0.text)" } == second)
        #expect((response == nil) == (second == nil))
    }

    @Test func endsALoopOfRedirectsAndFollowsOnlyHTTP() async throws {
        let loop = try StubServer { _ in .status(302, headers: ["Location": "/"]) }
        #expect(try await failure { try await loop.client.send(endpoint) }.description.contains("redirects"))
        let file = try StubServer(.status(302, headers: ["Location": "file:///restgen-none"]))
        #expect(try await failure { try await file.client.send(endpoint) }.status == 302)
        #expect(loop.requests.count == 11 && file.requests.count == 1)
    }

    @Test(arguments: ["", "nonsense\r\n\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n[1]"])
    func reportsABrokenReply(bytes: String) async throws {
        let server = try StubServer(.raw(Data(bytes.utf8)))
        let error = try await failure { try await server.client.send(endpoint) }
        #expect(error.kind == .transport && error.cause is URLError && server.requests.count == 1)
    }

    @Test func timesOut() async throws {
        let server = try StubServer(.hang)
        defer { server.stop() }
        #expect(try await failure { try await server.client.send(endpoint.timeout(0.05)) }.kind == .timedOut)
    }

    @Test func carriesLargeBodies() async throws {
        let bytes = Data((0..<3_000_000).lazy.map { UInt8(truncatingIfNeeded: $0 % 251) })
        let server = try StubServer { .bytes($0.body) }
        defer { server.stop() }
        #expect(try await server.client.data(endpoint.put("/").raw(bytes).timeout(.infinity)) == bytes)
    }

    @Test func usesACustomSession() async throws {
        let server = try StubServer()
        let blog = BlogClient(baseURL: server.url, transport: CacheOnlyProtocol.transport)
        #expect(try await failure { try await blog.posts.get(1) }.kind == .offline)
        #expect(server.requests.isEmpty)
    }

    @Test func saysThatAppTransportSecurityHasSentNothing() async throws {
        let code = URLError.Code.appTransportSecurityRequiresSecureConnection.rawValue
        let error = try await failure { try await FailingProtocol.client.send(endpoint.put("/{code}", code)) }
        #expect(error.kind == .invalidRequest && error.description.contains("NSAppTransportSecurity"))
    }

    /// A unit of work sends an insert again after any of these, if they are the write's own.
    @Test(arguments: FailingProtocol.codes)
    func neverSaysThatARedirectedWriteWasNotSent(code: URLError.Code) async throws {
        let error = try await failure { try await FailingProtocol.client.send(endpoint.post("/{code}", code.rawValue)) }
        #expect(error.kind == .transport && error.cause == nil && error.description.contains("answered 303"))
    }

    #if !canImport(FoundationNetworking)
        @Test func refusesABackgroundSession() async throws {
            let server = try StubServer()
            let session = URLSession(configuration: .background(withIdentifier: UUID().uuidString))
            let client = RESTClient(baseURL: server.url, transport: RESTURLSessionTransport(session: session))
            #expect(try await failure { try await client.send(endpoint) }.kind == .invalidRequest)
        }
    #endif

    @Test func givesURLSessionARoutesCachePolicy() async throws {
        let server = try StubServer()
        let client = RESTClient(baseURL: server.url, transport: CacheOnlyProtocol.transport)
        #expect(try await client.send(endpoint.cachePolicy(.returnCacheDataDontLoad)).status == 203)
        #expect(server.requests.isEmpty)
    }

    @Test(arguments: [nil, "", "a:b", "?%"])
    func survivesAnOddLocation(location: String?) async throws {
        let server = try StubServer(.status(307, headers: location.map { ["Location": $0] } ?? [:]))
        let error = try await failure { try await server.client.send(endpoint) }
        #expect(!server.requests.isEmpty && (error.status == 307 || error.status == 599))
    }

    @Test(arguments: [
        ("http://", false), ("http://[", false), ("http://a.test:99999999999999999999/", false),
        ("http://a.test:65536", false), ("http://u:p@a.test/a:b", true), ("http://[::1]/", true),
        ("http://[::1]:81/", true),
    ])
    func followsOnlyAUsableAddress(location: String, isFollowed: Bool) throws {
        let request = RESTRequest(url: try #require(URL(string: "https://api.test/")))
        let response = RESTResponse(status: 307, headers: ["Location": location])
        #expect((Redirect.request(following: response, to: request) != nil) == isFollowed)
    }

    @Test func cancelsARequestInFlight() async throws {
        let arrived = Signal()
        let server = try StubServer { _ in
            arrived.send()
            return .hang
        }
        defer { server.stop() }
        let call = Task { try await server.blog.posts.get(1) }
        await arrived.wait()
        call.cancel()
        await #expect(throws: CancellationError.self) { try await call.value }
    }

    @Test(arguments: [
        StubReply.json(postJSON(1)), .status(307, headers: ["Location": "/moved"]),
        .status(401, headers: ["WWW-Authenticate": #"Basic realm="a""#]),
    ])
    func endsEachOfManyCancelledCallsOnce(first: StubReply) async throws {
        let server = try StubServer {
            $0.target == "/moved" || $0.header("Authorization") != nil ? .json(postJSON(1)) : first
        }
        defer { server.stop() }
        var blog: BlogClient { BlogClient(baseURL: server.url, auth: .refreshing(nil) { "t" }) }
        var seed: UInt64 = 1
        var ended = 0
        for _ in 0..<50 {
            var calls: [Task<Post, any Error>] = []
            for _ in 0..<10 {
                seed = seed &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
                let (call, delay) = (Task { [blog] in try await blog.posts.get(1) }, (seed >> 33) % 10_000)
                Task {
                    try await Task.sleep(for: .microseconds(delay))
                    call.cancel()
                }
                calls.append(call)
            }
            for call in calls {
                switch await call.result {
                case .success(let post): ended += post.id
                case .failure(let error): ended += error is CancellationError ? 1 : 0
                }
            }
        }
        #expect(ended == 500)
        #expect(try await blog.posts.get(1).id == 1)
    }
}
