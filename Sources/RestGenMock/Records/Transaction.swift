import RestGenRuntime

/// Changes to a store, which it can read back, and which take effect together or not at all.
final class Transaction {
    let catalog: Catalog
    private let store: any RESTRecordStore
    private var changes: [RESTRecordChange] = []
    /// Nil for a record that has been removed.
    private var pending: [String: [String: JSONValue?]] = [:]
    private var firstPut: [String: String] = [:]
    private var cleared: Set<String> = []
    private var counters: [String: Int64] = [:]

    /// The collection of the mock's own records. No resource's has a `$`, since their names are escaped.
    static let bookkeeping: String = "$restgen"

    init(store: any RESTRecordStore, catalog: Catalog) { (self.store, self.catalog) = (store, catalog) }

    func record(at address: Address) throws -> JSONValue? {
        if let changed = pending[address.collection]?[address.key] { return changed }
        return cleared.contains(address.collection) ? nil : try store.record(address.key, in: address.collection)
    }

    /// The stored records in order, then the added ones by key.
    func records(in collection: String) throws -> [(key: String, value: JSONValue)] {
        let stored = cleared.contains(collection) ? [] : try store.records(in: collection, offset: 0, limit: .max)
        guard var changed = pending[collection] else { return stored }
        let kept = stored.compactMap { key, value in (changed.removeValue(forKey: key) ?? value).map { (key, $0) } }
        return kept + changed.sorted { $0.key < $1.key }.compactMap { key, value in value.map { (key, $0) } }
    }

    /// The oldest record, without reading the rest unless that one has been removed.
    func first(in collection: String) throws -> JSONValue? {
        let stored = cleared.contains(collection) ? nil : try page(of: collection, offset: 0, limit: 1).first?.key
        guard let key = stored ?? firstPut[collection] else { return nil }
        return try record(at: Address(collection: collection, key: key)) ?? records(in: collection).first?.value
    }

    /// A run of a collection that this transaction has not changed, without reading the rest.
    func page(of collection: String, offset: Int, limit: Int) throws -> [(key: String, value: JSONValue)] {
        try store.records(in: collection, offset: offset, limit: limit)
    }

    func count(in collection: String) throws -> Int { try store.count(in: collection) }

    func allCollections() throws -> [String] {
        Set(try store.collections()).subtracting(cleared).union(pending.keys).sorted()
    }

    /// A resource's collections that agree with as much of a scope as is given.
    func collections(of table: Table, in scope: Scope) throws -> [String] {
        if table.scopeNames.allSatisfy({ scope[$0] != nil }) { return [table.collection(in: scope)] }
        return try allCollections().filter { collection in
            table.scope(of: collection).map { zip(table.scopeNames, $0).allSatisfy { scope[$0] ?? $1 == $1 } } ?? false
        }
    }

    func find(_ key: String, of table: Table, in scope: Scope) throws -> (address: Address, record: JSONValue)? {
        for collection in try collections(of: table, in: scope) {
            let address = Address(collection: collection, key: key)
            if let record = try record(at: address) { return (address, record) }
        }
        return nil
    }

    func put(_ record: JSONValue, at address: Address) {
        changes.append(.put(record, key: address.key, in: address.collection))
        if firstPut[address.collection] == nil { firstPut[address.collection] = address.key }
        pending[address.collection, default: [:]].updateValue(record, forKey: address.key)
    }

    func remove(at address: Address) {
        changes.append(.remove(key: address.key, in: address.collection))
        pending[address.collection, default: [:]].updateValue(nil, forKey: address.key)
    }

    func removeAll(in collection: String) {
        changes.append(.removeAll(in: collection))
        pending[collection] = nil
        cleared.insert(collection)
    }

    /// Raises a counter to `least`, or by one if that is nil. Counters never fall, so that keys are never reused.
    @discardableResult
    func advance(_ name: String, to least: Int64? = nil) throws -> Int64 {
        let current =
            try counters[name] ?? record(at: Address(collection: Self.bookkeeping, key: name))?.number?.int64 ?? 0
        guard least != nil || current < .max else { throw Refusal(status: 409, message: "every key has been used") }
        let next = least.map { max($0, current) } ?? current + 1
        counters[name] = next
        return next
    }

    func commit() throws {
        for (name, value) in counters.sorted(by: { $0.key < $1.key }) {
            put(.number(JSONNumber(value)), at: Address(collection: Self.bookkeeping, key: name))
        }
        if !changes.isEmpty { try store.apply(changes) }
    }
}
