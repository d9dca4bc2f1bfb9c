import Foundation
import RestGenHTTPServer
import RestGenRuntime

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Hands URLSession's requests to a mock. A subclass says which requests, and to which mock.
class MockURLProtocol: URLProtocol {
    /// Gives nil once the mock is gone. URLSession keeps no object of ours, so it cannot keep a mock alive.
    typealias Source = @Sendable () -> (any HTTPResponder)?

    private let load: Locked<URLLoad?> = Locked(nil)

    class func responder(for request: URLRequest) -> (any HTTPResponder)? { nil }

    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }

    override class func canInit(with request: URLRequest) -> Bool {
        ["http", "https"].contains(request.url?.scheme?.lowercased())
    }

    override func startLoading() {
        let current = load.withLock { load in
            let current = load ?? URLLoad(for: self, responder: Self.responder(for: request))
            load = current
            return current
        }
        current.resume()
    }

    override func stopLoading() {
        load.withLock { $0 }?.pause(forGood: task?.state != .suspended)
    }
}
