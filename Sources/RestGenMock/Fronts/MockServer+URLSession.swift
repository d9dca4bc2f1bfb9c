import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension MockServer {
    /// A new configuration whose sessions send every http and https request to this mock, with no socket.
    ///
    /// It does not keep the mock alive. Once that is released, requests fail with `cannotConnectToHost`.
    public var sessionConfiguration: URLSessionConfiguration {
        let route = SessionRoute { [weak self] in self }
        sessionRoutes.withLock { $0.append(route) }
        return route.configuration
    }

    /// Answers the requests of `URLSession.shared` for a host, on any port, for as long as you keep the result.
    ///
    /// Throws a `MockError` if the host is intercepted already, or on Linux if the shared session was used before any interception.
    public func intercept(host: String) throws -> MockInterception {
        try MockInterception(host: host, responder: self)
    }
}
