import Foundation

/// Hands out a token, and lets all the calls that it failed share one refresh.
///
/// Each finished refresh starts a new round. A 401 for a token of an earlier round takes the last outcome instead of
/// refreshing again, since a refresh token often works only once.
actor TokenSource {
    /// The sources whose refresh the current task is part of. A request made from there must not wait for itself.
    private static let refreshing: TaskLocal<[ObjectIdentifier]> = TaskLocal(wrappedValue: [])

    /// The tokens of the account that it stands for now.
    private struct Holder {
        var first: String?
        var latest: String?
        var isKnown: Bool = false
        /// Whether each call of `token` makes a new one, so that no change says anything about the account.
        var isMinted: Bool = false
        var changedAt: Moment = .never
    }

    /// Equal for equal fixed credentials. Closures cannot be compared, so each other source has its own.
    nonisolated let identity: String
    private nonisolated let holder: Locked<Holder>
    private let isFixed: Bool
    private let token: @Sendable () async throws -> String?
    private let refresh: (@Sendable () async throws -> Void)?
    private var round: Int = 0
    private var outcome: Result<Void, any Error> = .success(())
    private var isRunning: Bool = false
    private var waiters: [Int: CheckedContinuation<Void, any Error>] = [:]
    private var lastWaiter: Int = 0

    /// `name` stands for the account until `token` is asked, or for good if the credential is `fixed`.
    init(
        name: String?, fixed: String?, token: @escaping @Sendable () async throws -> String?,
        refresh: (@Sendable () async throws -> Void)?
    ) {
        (self.token, self.refresh) = (token, refresh)
        (identity, isFixed) = (fixed ?? UUID().uuidString, fixed != nil)
        holder = Locked(Holder(first: name, latest: name, isKnown: name != nil))
    }

    nonisolated var changedAt: Moment { holder.withLock { $0.changedAt } }

    /// The account's first token and its latest. None while it is not known who a refresh will sign in.
    nonisolated var lastingTokens: [String] {
        holder.withLock { holder in
            guard holder.isKnown, !holder.isMinted else { return [] }
            guard let latest = holder.latest else { return refresh == nil ? [""] : [] }
            return [holder.first ?? latest, latest]
        }
    }

    func current(at moment: Moment) async throws -> (token: String?, round: Int) {
        let round = round
        let token = try await token()
        if !isRunning, round == self.round { note(token, at: moment) }
        return (token, round)
    }

    /// A token that has changed is asked for again, to tell another user from a provider that never repeats itself.
    func confirm() async {
        guard !isFixed, !holder.withLock({ $0.isMinted }) else { return }
        let (round, moment) = (round, Moment.next())
        do {
            let first = try await token()
            guard holder.withLock({ !$0.isKnown || $0.latest != first }) else { return }
            let second = try await token()
            guard !isRunning, round == self.round else { return }
            if first == second { note(first, at: moment) } else { holder.withLock { $0.isMinted = true } }
        } catch {
            // The request that follows reports it.
        }
    }

    private func note(_ token: String?, at moment: Moment) {
        guard !isFixed else { return }
        holder.withLock { holder in
            guard !holder.isMinted, !holder.isKnown || holder.latest != token else { return }
            holder = Holder(first: token, latest: token, isKnown: true, changedAt: holder.isKnown ? moment : .never)
        }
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
                let fresh = try await token()
                holder.withLock { ($0.first, $0.latest) = ($0.first ?? fresh, fresh) }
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
