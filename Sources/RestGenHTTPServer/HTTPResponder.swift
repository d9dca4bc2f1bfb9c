import RestGenRuntime

/// What becomes of a request.
package enum HTTPOutcome: Sendable {
    /// For HEAD, the body is that of a GET; only its length is sent. A sequence that throws cuts the connection.
    case reply(RESTResponse)
    /// No reply ever comes.
    case timeout
    /// The connection closes without a reply.
    case drop
}

/// What a listener serves.
package protocol HTTPResponder: Sendable {
    /// Answers on the caller's thread. Gives nil, having done nothing, if the answer needs `outcome(for:)`.
    func immediateOutcome(for request: HTTPRequest) -> HTTPOutcome?

    /// Answers in its own time. It ends early when its task is cancelled.
    func outcome(for request: HTTPRequest) async -> HTTPOutcome
}
