/// Keeps records until it is released. Neither a record nor a page is found by scanning.
public final class RESTMemoryStore: RESTRecordStore {
    private let tables: Locked<[ExactText: RecordTable]> = Locked([:])

    /// An empty store.
    public init() {}

    public func record(_ key: String, in collection: String) -> JSONValue? {
        tables.withLock { $0[ExactText(collection)]?[key] }
    }

    /// A negative offset or limit counts as zero.
    public func records(in collection: String, offset: Int, limit: Int) -> [(key: String, value: JSONValue)] {
        tables.withLock { $0[ExactText(collection)]?.page(offset: max(0, offset), limit: max(0, limit)) ?? [] }
    }

    public func count(in collection: String) -> Int {
        tables.withLock { $0[ExactText(collection)]?.count ?? 0 }
    }

    public func collections() -> [String] {
        tables.withLock { $0.keys.map(\.text) }.sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }
    }

    public func apply(_ changes: [RESTRecordChange]) {
        tables.withLock { tables in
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
