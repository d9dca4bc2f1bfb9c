import Testing

/// Stops one request, or its reply, until a test lets it go on.
@MainActor final class Gate {
    private(set) var isReached: Bool = false
    private var isOpen: Bool = false
    private var waiter: CheckedContinuation<Void, Never>?

    func reached(at place: SourceLocation = #_sourceLocation) async throws { try await until(at: place) { isReached } }

    func open() {
        isOpen = true
        waiter?.resume()
        waiter = nil
    }

    func pass() async {
        isReached = true
        if !isOpen { await withCheckedContinuation { waiter = $0 } }
    }
}
