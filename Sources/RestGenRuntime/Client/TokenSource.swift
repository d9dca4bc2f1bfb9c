/// Hands out a token, and lets all the calls that it failed share one refresh.
///
/// Each finished refresh starts a new round. A 401 for a token of an earlier round takes the last outcome instead of
/// refreshing again, since a refresh token often works only once.
actor TokenSource {
    /// The sources whose refresh the current task is part of. A request made from there must not wait for itself.
    private static let refreshing: TaskLocal<[ObjectIdentifier]> = TaskLocal(wrappedValue: [])

    private let token: @Sendable () async throws -> String?
    private let refresh: (@Sendable () async throws -> Void)?
    private var round: Int = 0
    private var outcome: Result<Void, any Error> = .success(())
    private var isRunning: Bool = false
    private var waiters: [Int: CheckedContinuation<Void, any Error>] = [:]
    private var lastWaiter: Int = 0

    init(token: @escaping @Sendable () async throws -> String?, refresh: (@Sendable () async throws -> Void)?) {
        self.token = token
        self.refresh = refresh
    }

    func current() async throws -> (token: String?, round: Int) {
        let round = round
        return (try await token(), round)
    }

    /// Returns whether there is now a newer token than the one of `used`, the round that met a 401.
    func renew(after used: Int) async throws -> Bool {
        guard let refresh, !Self.refreshing.get().contains(ObjectIdentifier(self)) else { return false }
        if !isRunning {
            guard used == round else {
                try outcome.get()
                return true
            }
            start(refresh)
        }
        lastWaiter += 1
        let id = lastWaiter
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { waiters[id] = $0 }
        } onCancel: {
            Task { await self.release(id) }
        }
        return true
    }

    /// The refresh has a task of its own, so that it outlives a caller who cancels.
    private func start(_ refresh: @escaping @Sendable () async throws -> Void) {
        isRunning = true
        Task {
            do {
                let sources = Self.refreshing.get() + [ObjectIdentifier(self)]
                try await Self.refreshing.withValue(sources) { try await refresh() }
                outcome = .success(())
            } catch {
                outcome = .failure(error)
            }
            round += 1
            isRunning = false
            for waiter in waiters.values { waiter.resume(with: outcome) }
            waiters = [:]
        }
    }

    private func release(_ id: Int) {
        waiters.removeValue(forKey: id)?.resume(throwing: CancellationError())
    }
}
