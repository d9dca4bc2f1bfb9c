import Foundation
import RestGenRuntime

/// When an outbox sends.
struct OutboxSchedule {
    var pass: Task<Void, Never>?
    var timer: Task<Void, Never>?
    var soon: Task<Void, Never>?
    /// Whether another pass must follow the one under way.
    var wantsPass: Bool = false
    /// Whether a write has come during the short wait.
    var hasNews: Bool = false
    var writesUnderWay: Int = 0
    var inFlight: String?
    /// Passes in a row that have left something to try again.
    var failures: Int = 0
    /// What `Retry-After` has asked for, by the store's stopwatch.
    var notBefore: Duration = .zero
    /// Whether the last request had no clear answer, so that the next could be lost in the same way.
    var isDoubtful: Bool = false
}

extension Outbox {
    /// Sends all that can go now, and ends a pause. It does not cut short a wait that the server has asked for.
    public func send() async {
        await store?.confirmAccount()
        resume()
        startPass()
        await schedule.pass?.value
    }

    /// Sends once writes have stopped coming for a moment, so that those close together are merged.
    func sendSoon() {
        schedule.hasNews = true
        guard schedule.soon == nil else { return }
        schedule.soon = Task { [weak self] in
            for round in 0... {
                self?.schedule.hasNews = false
                try? await Task.sleep(for: .milliseconds(100))
                guard let schedule = self?.schedule else { return }
                if schedule.writesUnderWay == 0 && !schedule.hasNews || round >= 20 { break }
            }
            self?.schedule.soon = nil
            self?.startPass()
        }
    }

    func startPass() {
        schedule.wantsPass = true
        guard schedule.pass == nil else { return }
        schedule.pass = Task {
            isSending = true
            var mustRetry = false
            while schedule.wantsPass {
                schedule.wantsPass = false
                do {
                    mustRetry = try await pass()
                } catch {
                    (self.error, mustRetry) = (error, true)
                }
            }
            (isSending, schedule.pass, schedule.inFlight) = (false, nil, nil)
            schedule.failures = mustRetry ? schedule.failures + 1 : 0
            if !mustRetry, !isPaused { error = nil }
            setTimer(mustRetry)
        }
    }

    private func setTimer(_ isNeeded: Bool) {
        schedule.timer?.cancel()
        guard isNeeded, !isPaused, let store else { return }
        let asked = schedule.notBefore - store.elapsed()
        let usual = Duration.seconds(min(1 << min(schedule.failures - 1, 9), 300)) * Double.random(in: 0.75...1)
        schedule.timer = Task { [weak self, clock = store.clock] in
            if (try? await clock.sleep(for: asked > .zero ? asked : usual)) != nil { self?.startPass() }
        }
    }

    /// Goes through the entries in order. Gives whether any is left that time alone may let go.
    private func pass() async throws -> Bool {
        guard let store else { return false }
        try await transact { _ in Ledger.Changes() }
        guard ledger.writes.values.contains(where: { $0.standing == .waiting }) else { return false }
        await store.confirmAccount()
        guard !isPaused, store.client.account ?? account == account else { return false }
        guard store.elapsed() >= schedule.notBefore, let lock = try file.lock() else { return true }
        defer { withExtendedLifetime(lock) {} }
        try await transact { _ in Ledger.Changes() }
        var (held, unmade, pointedTo) = (Set<RecordLabel>(), Set<[String]>(), Set<[String]>())
        var (mustRetry, hasSent, hasSkipped) = (false, false, false)
        for id in ledger.inOrder.map(\.id) {
            guard let write = ledger.writes[id] else { continue }
            await store.confirmAccount()
            guard !isPaused else { return false }
            let isBlocked =
                held.contains(write.label) || write.needs.contains { ledger.makers[$0] != nil }
                || write.parents.contains { unmade.contains($0) && write.texts.contains($0[1]) }
                || write.action == .delete && pointedTo.contains(write.label.unscoped)
            if write.standing == .waiting, !isBlocked {
                schedule.inFlight = id
                let step = try await Attempt(outbox: self, store: store, write: write).run()
                schedule.inFlight = nil
                guard step != .stop else { return true }
                (mustRetry, hasSent) = (mustRetry || step == .later, hasSent || ledger.writes[id] == nil)
                if step == .again { schedule.wantsPass = true }
            }
            hasSkipped = hasSkipped || isBlocked
            guard let left = ledger.writes[id] else { continue }
            held.insert(left.label)
            pointedTo.formUnion(left.parents)
            if left.action == .create { unmade.insert(left.label.unscoped) }
        }
        // A corrected create can point to one that was made after it.
        if hasSent, hasSkipped, !mustRetry { schedule.wantsPass = true }
        return mustRetry
    }
}
