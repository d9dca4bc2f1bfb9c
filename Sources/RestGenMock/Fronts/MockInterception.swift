import Foundation
import RestGenHTTPServer

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Sends the requests of `URLSession.shared` for one host to a mock, until it is cancelled or released.
public final class MockInterception: Sendable {

    private final class HostProtocol: MockURLProtocol {
        override class func canInit(with request: URLRequest) -> Bool {
            super.canInit(with: request) && responder(for: request) != nil
        }

        override class func responder(for request: URLRequest) -> (any HTTPResponder)? {
            guard let host = request.url?.host?.lowercased() else { return nil }
            return MockInterception.responders.withLock { $0[host] }
        }
    }

    private static let responders: Locked<[String: any HTTPResponder]> = Locked([:])
    private static let registration: Void = SessionPlatform.registerFirst(HostProtocol.self)

    /// Nil once it is cancelled.
    private let host: Locked<String?>

    package init(host: String, responder: any HTTPResponder) throws {
        let refusal = { (reason: String) in MockError("cannot intercept \(host): \(reason)") }
        let name = host.lowercased()
        guard let url = URL(string: "http://\(name)/"), url.host == name else {
            throw refusal("give a host alone, such as api.example.com, with no scheme, port or path")
        }
        Self.registration
        guard SessionPlatform.sharedSessionAsks(HostProtocol.self, about: url) else {
            throw refusal("on this platform the first interception must precede the first use of URLSession.shared")
        }
        try Self.responders.withLock {
            guard $0[name] == nil else { throw refusal("it is intercepted already") }
            $0[name] = responder
        }
        self.host = Locked(name)
    }

    deinit { cancel() }

    /// Lets later requests reach the real host. Those under way are still answered by the mock.
    public func cancel() {
        guard let name = host.withLock({ $0.take() }) else { return }
        _ = Self.responders.withLock { $0.removeValue(forKey: name) }
    }
}
