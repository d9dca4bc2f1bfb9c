import RestGenMock

/// Counts the records and the names of collections that are read from another store.
struct CountingStore: RESTRecordStore {
    var base: any RESTRecordStore = RESTMemoryStore()
    /// Without one, a mock can keep no index, and works each answer out from the records.
    var hasRevision: Bool = true
    let count: Locked<Int> = Locked(0)

    func reads(during work: () throws -> Void) rethrows -> Int {
        count.withLock { $0 = 0 }
        try work()
        return count.withLock { $0 }
    }

    func record(_ key: String, in collection: String) throws -> JSONValue? {
        count.withLock { $0 += 1 }
        return try base.record(key, in: collection)
    }

    func records(in collection: String, offset: Int, limit: Int) throws -> [(key: String, value: JSONValue)] {
        counted(try base.records(in: collection, offset: offset, limit: limit))
    }

    func collections() throws -> [String] { counted(try base.collections()) }
    func count(in collection: String) throws -> Int { try base.count(in: collection) }
    func apply(_ changes: [RESTRecordChange]) throws { try base.apply(changes) }
    func revision() throws -> Int? { hasRevision ? try base.revision() : nil }

    private func counted<Item>(_ items: [Item]) -> [Item] {
        count.withLock { $0 += items.count }
        return items
    }
}
