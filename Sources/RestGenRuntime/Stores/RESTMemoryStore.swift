/// Keeps records until it is released. Neither a record nor a page is found by scanning.
public final class RESTMemoryStore: RESTRecordStore {
    private let state: Locked<(tables: [ExactText: RecordTable], revision: Int)> = Locked(([:], 0))

    /// An empty store.
    public init() {}

    public func record(_ key: String, in collection: String) -> JSONValue? {
        state.withLock { $0.tables[ExactText(collection)]?[key] }
    }

    /// A negative offset or limit counts as zero.
    public func records(in collection: String, offset: Int, limit: Int) -> [(key: String, value: JSONValue)] {
        state.withLock { $0.tables[ExactText(collection)]?.page(offset: max(0, offset), limit: max(0, limit)) ?? [] }
    }

    public func count(in collection: String) -> Int {
        state.withLock { $0.tables[ExactText(collection)]?.count ?? 0 }
    }

    public func collections() -> [String] {
        state.withLock { $0.tables.keys.map(\.text) }.sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }
    }

    public func revision() -> Int? { state.withLock { $0.revision } }

    public func apply(_ changes: [RESTRecordChange]) {
        guard !changes.isEmpty else { return }
        state.withLock { state in
            state.revision += 1
            for change in changes {
                switch change {
                case .put(let value, let key, let collection):
                    state.tables[ExactText(collection), default: RecordTable()].put(value, key: key)
                case .remove(let key, let collection):
                    let name = ExactText(collection)
                    state.tables[name]?.remove(key)
                    if state.tables[name]?.count == 0 { state.tables[name] = nil }
                case .removeAll(let collection):
                    state.tables[ExactText(collection)] = nil
                }
            }
        }
    }
}
