import Foundation
import RestGenHTTPServer

extension MockServer {

    /// Serves the mock over HTTP, with its page at `/_restgen/`, until `stop()` or until the mock is released.
    ///
    /// - Parameters:
    ///   - port: 0 takes any free port.
    ///   - host: Any but a loopback address opens the mock and its controls to the network.
    ///   - allowedOrigins: Web origins, such as `https://app.example.com`, that may call it beside loopback ones.
    /// - Returns: The base URL for a client. Each call opens a further port.
    public func listen(port: Int = 0, host: String = "127.0.0.1", allowedOrigins: [String] = []) async throws -> URL {
        try startListening(port: port, host: host, allowedOrigins: allowedOrigins)
    }

    /// Closes every port and connection. The records stay, and the mock can listen again.
    public func stop() {
        for listener in listeners.withLock({ $0.take() }) ?? [] { listener.stop() }
    }

    package func startListening(port: Int, host: String, allowedOrigins: [String], threads: Int = 1) throws -> URL {
        let front = WebResponder(mock: self, policy: try AccessPolicy(host: host, allowedOrigins: allowedOrigins))
        let listener = try HTTPListener(host: host, port: port, responder: front, threads: threads)
        listeners.withLock { $0 = ($0 ?? []) + [listener] }
        return listener.url
    }
}
