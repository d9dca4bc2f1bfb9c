import Foundation
import RestGenRuntime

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
        let outcome = await mock.outcome(for: MockRequest(request.method, request.url, request.headers, request.body))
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

extension MockRequest {
    init(_ method: RESTMethod, _ url: URL, _ headers: RESTHeaders, _ body: Data?) {
        let parts = URLComponents(url: url, resolvingAgainstBaseURL: true) ?? URLComponents()
        let target =
            (parts.percentEncodedPath.isEmpty ? "/" : parts.percentEncodedPath)
            + (parts.percentEncodedQuery.map { "?" + $0 } ?? "")
        let origin =
            "\(parts.scheme ?? "http")://\(parts.encodedHost ?? "localhost")" + (parts.port.map { ":\($0)" } ?? "")
        self.init(method: method, target: target, headers: headers, body: body ?? Data(), origin: origin)
    }
}
