import RestGenRuntime

/// One create, update or delete, ready to go. Live edits, units of work and the outbox all send theirs through this.
struct Write {
    /// What is known of a write once its call has ended.
    enum Fate {
        /// The server has carried it out. The call may have thrown all the same, as when a deleted record was gone already.
        case stored(Exchange, error: (any Error)?)
        case notStored(any Error)
        case unknown(any Error)
    }

    let kind: Delivery.Kind
    let endpoint: RESTEndpoint

    func send(with client: RESTClient) async -> Fate {
        let probe = WriteProbe()
        do {
            return .stored(try await client.with(plugins: [probe]).exchange(endpoint), error: nil)
        } catch {
            // A cascade, another client or an attempt that timed out got there first.
            if kind == .delete, let refusal = error as? RESTError, refusal.isAbsence, let response = refusal.response {
                return .stored(.salvaged(response, to: endpoint, from: client), error: error)
            }
            switch probe.outcome {
            case .notStored: return .notStored(error)
            case .unknown: return .unknown(error)
            case .stored(let response): return .stored(.salvaged(response, to: endpoint, from: client), error: error)
            }
        }
    }
}

extension Write.Fate {
    var error: (any Error)? {
        switch self {
        case .stored(_, let error): error
        case .notStored(let error), .unknown(let error): error
        }
    }
}
