import Foundation
import RestGenRuntime
import RestGenStubServer
import Testing

/// A transport that is a closure, for tests that need no socket.
struct StubTransport: RESTTransport {
    let requests: StubBox<[RESTRequest]> = StubBox([])
    let answer: @Sendable (RESTRequest) async throws -> RESTResponse

    func send(_ request: RESTRequest) async throws -> RESTResponse {
        requests.withLock { $0.append(request) }
        return try await answer(request)
    }

    var client: RESTClient { RESTClient(host: "api.test", transport: self) }
}

extension RESTResponse {
    init(_ text: String, status: Int = 200, headers: RESTHeaders = [:]) {
        self.init(status: status, headers: headers, body: Data(text.utf8))
    }
}

extension StubServer {
    var client: RESTClient { RESTClient(baseURL: url) }
    var blog: BlogClient { BlogClient(baseURL: url) }
    var lines: [String] { requests.map(\.line) }
}

/// Lets one task wait until another has reached some point.
struct Signal: Sendable {
    private let pair: (stream: AsyncStream<Void>, continuation: AsyncStream<Void>.Continuation) =
        AsyncStream.makeStream()

    func send() { pair.continuation.yield() }

    func wait(times: Int = 1) async {
        for await _ in pair.stream.prefix(times) {}
    }
}

let endpoint: RESTEndpoint = RESTEndpoint()

func postJSON(_ id: Int, title: String = "a") -> String {
    #"{"id":\#(id),"title":"\#(title)","done":false,"author_id":7}"#
}

func failure(
    sourceLocation: SourceLocation = #_sourceLocation, of call: () async throws -> Any
) async throws -> RESTError {
    try await #require(throws: RESTError.self, sourceLocation: sourceLocation) { try await call() }
}
