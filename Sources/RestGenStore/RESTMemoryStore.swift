import Foundation

/// Keeps records until it is released. Neither a record nor a page is found by scanning.
public final class RESTMemoryStore: RESTRecordStore, @unchecked Sendable {
    private let lock: NSLock = NSLock()
    private var tables: [ExactText: RecordTable] = [:]
    private var changeCount: Int = 0

    /// An empty store.
    public init() {}

    public func record(_ key: String, in collection: String) -> JSONValue? {
        lock.withLock { tables[ExactText(collection)]?[key] }
    }

    /// A negative offset or limit counts as zero.
    public func records(in collection: String, offset: Int, limit: Int) -> [(key: String, value: JSONValue)] {
        lock.withLock { tables[ExactText(collection)]?.page(offset: max(0, offset), limit: max(0, limit)) ?? [] }
    }

    public func count(in collection: String) -> Int {
        lock.withLock { tables[ExactText(collection)]?.count ?? 0 }
    }

    public func collections() -> [String] {
        lock.withLock { tables.keys.map(\.text) }.sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }
    }

    public func revision() -> Int? { lock.withLock { changeCount } }

    public func apply(_ changes: [RESTRecordChange]) {
        guard !changes.isEmpty else { return }
        lock.withLock {
            changeCount += 1
            for change in changes {
                switch change {
                case .put(let value, let key, let collection):
                    tables[ExactText(collection), default: RecordTable()].put(value, key: key)
                case .remove(let key, let collection):
                    let name = ExactText(collection)
                    tables[name]?.remove(key)
                    if tables[name]?.count == 0 { tables[name] = nil }
                case .removeAll(let collection):
                    tables[ExactText(collection)] = nil
                }
            }
        }
    }
}
