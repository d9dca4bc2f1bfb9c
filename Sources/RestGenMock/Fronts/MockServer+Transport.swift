import Foundation
import RestGenHTTPServer

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension MockServer {
    /// Hands a client's requests straight to this mock, whatever their host. It opens no socket.
    public var transport: any RESTTransport { InProcessTransport(mock: self) }
}

private struct InProcessTransport: RESTTransport {
    let mock: MockServer

    func send(_ request: RESTRequest) async throws -> RESTResponse {
        var response = try await mock.response(to: request)
        if request.method == .head { response.body = Data() }
        return response
    }
}

extension HTTPResponder {
    /// Answers as if over a connection, with no socket.
    func response(to request: RESTRequest) async throws -> RESTResponse {
        var received = HTTPRequest(request)
        if let content = request.content, content.data == nil {
            received.body = try await content.collect(upTo: HTTPLimits().bodyBytes)
        }
        let outcome = await outcome(for: received)
        try Task.checkCancellation()
        switch outcome {
        case .reply(let response): return response
        case .timeout: throw URLLoad.failure(.timedOut, "the request timed out")
        case .drop: throw URLLoad.failure(.networkConnectionLost, "the connection was lost")
        }
    }
}
