import Foundation
import RestGenHTTPServer

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Hands URLSession's requests to a mock. A subclass says which requests, and to which mock.
class MockURLProtocol: URLProtocol {
    private let load: Locked<URLLoad?> = Locked(nil)

    /// The one that its sessions were made from, if that is known.
    class var configuration: URLSessionConfiguration? { nil }

    class func responder(for request: URLRequest) -> (any HTTPResponder)? { nil }

    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }

    override class func canInit(with request: URLRequest) -> Bool {
        ["http", "https"].contains(request.url?.scheme?.lowercased())
    }

    override func startLoading() {
        let current = load.withLock { load in
            let current =
                load ?? URLLoad(for: self, responder: Self.responder(for: request), configuration: Self.configuration)
            load = current
            return current
        }
        current.resume()
    }

    override func stopLoading() {
        load.withLock { $0 }?.pause(forGood: SessionPlatform.isOver(task))
    }
}
