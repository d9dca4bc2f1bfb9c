import Foundation
import RestGenRuntime

/// Keeps what a live store has loaded in a record store, so that it shows at once after a restart.
public final class LiveCache: Sendable {
    private struct Backlog {
        /// By the key's bytes, since `String` takes two spellings of "é" for one.
        var writes: [[Data]: CacheTable.Write] = [:]
        var count: Int = 0
        var isScheduled: Bool = false
    }

    /// A record store blocks while it waits for the disk, which a thread of the cooperative pool must not.
    private let queue: DispatchQueue = DispatchQueue(label: "restgen.cache", qos: .utility)
    private let backlog: Locked<Backlog> = Locked(Backlog())
    private let table: Locked<CacheTable>
    private let delay: DispatchTimeInterval
    let account: String?

    /// Reads nothing yet. What was kept under another `version` is dropped; other collections are left alone.
    ///
    /// `account` says whose entries are used. With nil, the client of each store says.
    public convenience init(
        store: any RESTRecordStore, maximumBytes: Int = 20_000_000, maximumAge: Duration = .seconds(30 * 86_400),
        version: String = "", account: String? = nil
    ) {
        self.init(
            CacheTable(store: store, maximumBytes: maximumBytes, maximumAge: maximumAge, version: version),
            delay: .milliseconds(200), account: account)
    }

    /// Writes wait for `delay`, so that those close together share a transaction.
    init(_ table: CacheTable, delay: DispatchTimeInterval, account: String? = nil) {
        self.account = account
        self.table = Locked(table)
        self.delay = delay
    }

    /// Returns once the record store has been given every earlier write. Call it before the app is suspended.
    public func flush() async {
        await onQueue { self.drain() }
    }

    func read(_ key: String, of account: [String]) async -> JSONValue? {
        await onQueue {
            if let write = self.backlog.withLock({ $0.writes[Self.place(of: key, account)] }) { return write.value }
            let (value, needsCommit) = self.table.withLock { ($0.read(key, of: account), $0.needsCommit) }
            if needsCommit { self.backlog.withLock(self.schedule) }
            return value
        }
    }

    func readAll(in group: String, of account: [String]) async -> [JSONValue] {
        await onQueue {
            self.drain()
            return self.table.withLock { $0.readAll(in: group, of: account) }
        }
    }

    func write(_ value: JSONValue?, for key: String, of account: [String], group: String? = nil) {
        backlog.withLock { backlog in
            backlog.count += 1
            backlog.writes[Self.place(of: key, account)] = CacheTable.Write(
                account: account, key: key, value: value, order: backlog.count, group: group)
            schedule(&backlog)
        }
    }

    /// Nothing that was written before it lands after it.
    func clear() async throws {
        backlog.withLock { $0.writes = [:] }
        try await onQueue { Result { try self.table.withLock { try $0.clear() } } }.get()
    }

    private static func place(of key: String, _ account: [String]) -> [Data] {
        (account.prefix(1) + [key]).map { Data($0.utf8) }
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
