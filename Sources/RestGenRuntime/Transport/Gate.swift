/// Lets only so many tasks at a time work under each name. The others wait in order, and can be cancelled there.
actor Gate {
    private typealias Waiter = CheckedContinuation<Void, any Error>

    private let limit: Int
    private var lines: [String: (working: Int, tickets: ArraySlice<Int>)] = [:]
    private var waiters: [Int: Waiter] = [:]
    private var lastTicket: Int = 0

    init(limit: Int) { self.limit = max(limit, 1) }

    nonisolated func pass<Value>(as name: String, _ work: () async throws -> Value) async throws -> Value {
        try await enter(name)
        do {
            let value = try await work()
            await leave(name)
            return value
        } catch {
            await leave(name)
            throw error
        }
    }

    private func enter(_ name: String) async throws {
        guard lines[name]?.working == limit else {
            lines[name, default: (0, [])].working += 1
            return
        }
        lastTicket += 1
        let ticket = lastTicket
        lines[name]?.tickets.append(ticket)
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { waiters[ticket] = $0 }
        } onCancel: {
            Task { await self.cancel(ticket) }
        }
    }

    private func leave(_ name: String) {
        while let ticket = lines[name]?.tickets.popFirst() {
            if let waiter = waiters.removeValue(forKey: ticket) { return waiter.resume() }
        }
        lines[name]?.working -= 1
        if lines[name]?.working == 0 { lines[name] = nil }
    }

    private func cancel(_ ticket: Int) { waiters.removeValue(forKey: ticket)?.resume(throwing: CancellationError()) }
}
