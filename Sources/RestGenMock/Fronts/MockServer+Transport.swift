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
        let outcome = await mock.outcome(
            for: HTTPRequest(request.method, request.url, headers: request.headers, body: request.body))
        try Task.checkCancellation()
        switch outcome {
        case .timeout: throw URLError(.timedOut)
        case .drop: throw URLError(.networkConnectionLost)
        case .reply(var response):
            if request.method == .head { response.body = Data() }
            return response
        }
    }
}
