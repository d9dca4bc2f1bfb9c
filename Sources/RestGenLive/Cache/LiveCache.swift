import Foundation
import RestGenRuntime

/// Keeps what a live store has loaded in a record store, so that it shows at once after a restart.
public final class LiveCache: LiveArchive {
    private struct Backlog {
        /// By the key's bytes, since `String` takes two spellings of "é" for one.
        var writes: [Data: CacheTable.Write] = [:]
        var count: Int = 0
        var isScheduled: Bool = false
    }

    /// A record store blocks while it waits for the disk, which a thread of the cooperative pool must not.
    private let queue: DispatchQueue = DispatchQueue(label: "restgen.cache", qos: .utility)
    private let backlog: Locked<Backlog> = Locked(Backlog())
    private let table: Locked<CacheTable>
    private let delay: DispatchTimeInterval

    /// Reads nothing yet. What was kept under another `version` is dropped; other collections are left alone.
    public convenience init(
        store: any RESTRecordStore, maximumBytes: Int = 20_000_000, maximumAge: Duration = .seconds(30 * 86_400),
        version: String = ""
    ) {
        self.init(
            CacheTable(store: store, maximumBytes: maximumBytes, maximumAge: maximumAge, version: version),
            delay: .milliseconds(200))
    }

    /// Writes wait for `delay`, so that those close together share a transaction.
    init(_ table: CacheTable, delay: DispatchTimeInterval) {
        self.table = Locked(table)
        self.delay = delay
    }

    /// Returns once the record store has been given every earlier write. Call it before the app is suspended.
    public func flush() async {
        await onQueue { self.drain() }
    }

    func read(_ key: String) async -> JSONValue? {
        await onQueue {
            if let write = self.backlog.withLock({ $0.writes[Data(key.utf8)] }) { return write.value }
            let (value, needsCommit) = self.table.withLock { ($0.read(key), $0.needsCommit) }
            if needsCommit { self.backlog.withLock(self.schedule) }
            return value
        }
    }

    func write(_ value: JSONValue?, for key: String) {
        backlog.withLock { backlog in
            backlog.count += 1
            backlog.writes[Data(key.utf8)] = CacheTable.Write(key: key, value: value, order: backlog.count)
            schedule(&backlog)
        }
    }

    func clear() async throws {
        backlog.withLock { $0.writes = [:] }
        try await onQueue { Result { try self.table.withLock { try $0.clear() } } }.get()
    }

    private func schedule(_ backlog: inout Backlog) {
        guard !backlog.isScheduled else { return }
        backlog.isScheduled = true
        queue.asyncAfter(deadline: .now() + delay) { self.drain() }
    }

    private func drain() {
        let writes = backlog.withLock { backlog in
            defer { (backlog.writes, backlog.isScheduled) = ([:], false) }
            return backlog.writes.values
        }
        table.withLock { $0.commit(writes.sorted { $0.order < $1.order }) }
    }

    private func onQueue<Value: Sendable>(_ work: @escaping @Sendable () -> Value) async -> Value {
        await withCheckedContinuation { continuation in
            queue.async(qos: .userInitiated, flags: .enforceQoS) { continuation.resume(returning: work()) }
        }
    }
}
