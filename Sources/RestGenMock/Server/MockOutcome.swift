import RestGenRuntime

/// What a front does with a request.
package enum MockOutcome: Sendable {
    /// For HEAD, the body is that of a GET; a front sends only its length.
    case reply(RESTResponse)
    /// No reply ever comes.
    case timeout
    /// The connection closes without a reply.
    case drop
}

/// What the HTTP listener serves.
package protocol MockResponder: Sendable {
    /// Answers on the caller's thread. Gives nil, having done nothing, if the answer needs `outcome(for:)`.
    func immediateOutcome(for request: MockRequest) -> MockOutcome?

    /// Answers after any latency and controllers. It ends early when its task is cancelled.
    func outcome(for request: MockRequest) async -> MockOutcome
}
