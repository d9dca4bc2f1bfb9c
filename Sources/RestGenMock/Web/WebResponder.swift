import RestGenHTTPServer

/// Stands between the listener and the mock: refuses strangers, speaks CORS, and answers under `/_restgen/`.
struct WebResponder: HTTPResponder {
    /// The mock owns the listener, which owns this.
    weak var mock: MockServer?
    let policy: AccessPolicy

    func immediateOutcome(for received: HTTPRequest) -> HTTPOutcome? {
        guard let mock else { return .drop }
        let request = MockRequest(received)
        return ownOutcome(for: request, of: mock)
            ?? mock.immediateOutcome(for: request).map { CrossOrigin.sharing($0, with: request) }
    }

    func outcome(for received: HTTPRequest) async -> HTTPOutcome {
        guard let mock else { return .drop }
        let request = MockRequest(received)
        if let outcome = ownOutcome(for: request, of: mock) { return outcome }
        return CrossOrigin.sharing(await mock.outcome(for: request), with: request)
    }

    /// The answer to a request that the backend must not see, and so neither logs, delays nor fails.
    private func ownOutcome(for request: MockRequest, of mock: MockServer) -> HTTPOutcome? {
        if let refusal = policy.refusal(of: request) { return .reply(.own(HTTPFault(403, refusal))) }
        let response = CrossOrigin.preflightReply(to: request) ?? ControlPanel(mock: mock).reply(to: request)
        return response.map { CrossOrigin.sharing(.reply($0), with: request) }
    }
}
