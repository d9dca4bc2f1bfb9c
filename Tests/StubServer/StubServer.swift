import Foundation

/// A scripted HTTP server on a free port of 127.0.0.1, which records the bytes that it is sent.
///
/// It shares no code with the client, so the two cannot share a mistake. It stops when it is released.
public final class StubServer: Sendable {
    private let listener: StubListener

    /// Such as `http://127.0.0.1:49152`.
    public let url: URL

    /// Answers each request with what `handler` returns. Each connection has a thread, so a handler may block.
    public init(handler: @escaping @Sendable (StubRequest) -> StubReply) throws {
        listener = try StubListener(handler: handler)
        guard let url = URL(string: "http://127.0.0.1:\(listener.port)") else { throw POSIXError(.EINVAL) }
        self.url = url
    }

    /// Gives these replies in order, and status 599 after them.
    public convenience init(_ replies: StubReply...) throws { try self.init(replies: replies) }

    /// Gives these replies in order, and status 599 after them.
    public convenience init(replies: [StubReply]) throws {
        let script = StubBox(replies[...])
        try self.init { _ in script.withLock { $0.popFirst() } ?? .status(599) }
    }

    deinit { stop() }

    /// Every request so far, in order of arrival.
    public var requests: [StubRequest] { listener.requests.withLock { $0 } }

    /// Closes the port and every open connection.
    public func stop() { listener.stop() }
}
