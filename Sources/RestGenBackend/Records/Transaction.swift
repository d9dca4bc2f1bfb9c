import RestGenRuntime
import RestGenWire

/// Changes to a store, which it can read back, and which take effect together or not at all.
final class Transaction {
    let catalog: Catalog
    private let indexed: IndexedStore
    private let store: any RESTRecordStore
    private var changes: [RESTRecordChange] = []
    /// Nil for a record that has been removed.
    private var pending: [String: [String: JSONValue?]] = [:]
    private var firstPut: [String: String] = [:]
    /// By the stem of a scoped collection and a key, the collections that it has been put in.
    private var places: [RecordAddress: [String]] = [:]
    private var cleared: Set<String> = []
    private var counters: [String: Int64] = [:]

    /// The collection of the mock's own records. No resource's has a `$`, since their names are escaped.
    static let bookkeeping: String = "$restgen"

    init(_ indexed: IndexedStore) {
        (self.indexed, store, catalog) = (indexed, indexed.store, indexed.catalog)
        indexed.beginTransaction()
    }

    /// It does not know of this transaction's changes.
    func index(of table: Table) throws -> TableIndex { try indexed.index(of: table) }

    func record(at address: RecordAddress) throws -> JSONValue? {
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

    /// The oldest record of the first of a resource's collections.
    func first(of table: Table, in scope: Scope) throws -> JSONValue? {
        if table.onlyCollection(in: scope) == nil, let stored = try find(nil, of: table, in: scope) {
            return stored.record
        }
        for collection in try collections(of: table, in: scope) {
            if let record = try first(in: collection) { return record }
        }
        return nil
    }

    /// The oldest record, without reading the rest unless that one has been removed.
    private func first(in collection: String) throws -> JSONValue? {
        let stored = cleared.contains(collection) ? nil : try page(of: collection, offset: 0, limit: 1).first?.key
        guard let key = stored ?? firstPut[collection] else { return nil }
        return try record(at: RecordAddress(collection: collection, key: key)) ?? records(in: collection).first?.value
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
        if let only = table.onlyCollection(in: scope) { return [only] }
        return Set(try indexed.collections(of: table)).subtracting(cleared).union(pending.keys)
            .filter { table.has($0, in: scope) }.sorted()
    }

    /// The record of a key, or with no key the first.
    func find(_ key: String?, of table: Table, in scope: Scope) throws -> (address: RecordAddress, record: JSONValue)? {
        func found(_ address: RecordAddress) throws -> (address: RecordAddress, record: JSONValue)? {
            try record(at: address).map { (address, $0) }
        }
        if let only = table.onlyCollection(in: scope) {
            if let key { return try found(RecordAddress(collection: only, key: key)) }
            return try page(of: only, offset: 0, limit: 1).first.map { (RecordAddress(collection: only, key: $0), $1) }
        }
        let filters = key.map { [IndexQuery.Filter(column: .key, values: [.string($0)])] } ?? []
        let index = try index(of: table)
        for serial in index.list(IndexQuery(table, in: scope, filters: filters)) {
            guard let address = index[serial]?.address else { continue }
            if let stored = try found(RecordAddress(collection: address.collection, key: key ?? address.key)) {
                return stored
            }
        }
        guard let key else { return nil }
        for place in places[RecordAddress(collection: table.escapedName, key: key)] ?? []
        where table.has(place, in: scope) {
            if let added = try found(RecordAddress(collection: place, key: key)) { return added }
        }
        return nil
    }

    /// The stored records in which a field has one of these values, of those that this transaction has not changed.
    /// With `asItem`, it is enough that a list holds one.
    func untouched(
        of table: Table, in scope: Scope, where field: Blueprint.Field, isAmong values: Set<JSONValue?>,
        asItem: Bool = false
    )
        throws -> [RecordAddress]
    {
        guard let column = table.indexed.column(of: field) else { return [] }
        let index = try index(of: table)
        return index.list(IndexQuery(table, in: scope, filters: [.init(column: column, values: values)])).compactMap {
            guard let entry = index[$0], asItem || values.contains(entry[column]),
                !cleared.contains(entry.address.collection),
                pending[entry.address.collection]?[entry.address.key] == nil
            else { return nil }
            return entry.address
        }
    }

    /// The records of `child` that name a key by one of its references.
    func records(of child: Table, in scope: Scope, naming key: String, by reference: Blueprint.Parent) throws
        -> [(address: RecordAddress, record: JSONValue)]
    {
        guard let field = child.field(named: reference.foreignKey) else { return [] }
        var shape = field.shape.core
        if case .list(let item) = shape { shape = item.core }
        // The key's text may stand for a string, or for a number or a flag.
        let spellings = [.string(key), try? JSONValue(parsing: key)].compactMap { $0 }
        let values = Set(spellings.compactMap(shape.comparable).map(Optional.some))
        let stored = try untouched(of: child, in: scope, where: field, isAmong: values, asItem: true).compactMap {
            address in try record(at: address).map { (address: address, record: $0) }
        }
        return (stored + touched(of: child, in: scope)).filter {
            child.keys(namedBy: reference, in: $0.record).contains(key)
        }
    }

    /// The records that this transaction has added or changed.
    func touched(of table: Table, in scope: Scope) -> [(address: RecordAddress, record: JSONValue)] {
        let names = table.onlyCollection(in: scope).map { [$0] } ?? pending.keys.filter { table.has($0, in: scope) }
        return names.sorted().flatMap { name in
            (pending[name] ?? [:]).sorted { $0.key < $1.key }.compactMap { key, record in
                record.map { (RecordAddress(collection: name, key: key), $0) }
            }
        }
    }

    func put(_ record: JSONValue, at address: RecordAddress) {
        let spelled = record.object.map { JSONValue.object($0.spelled) } ?? record
        changes.append(.put(spelled, key: address.key, in: address.collection))
        if firstPut[address.collection] == nil { firstPut[address.collection] = address.key }
        if case let stem = RecordAddress.stem(of: address.collection), stem != address.collection {
            places[RecordAddress(collection: stem, key: address.key), default: []].append(address.collection)
        }
        pending[address.collection, default: [:]].updateValue(record, forKey: address.key)
    }

    func remove(at address: RecordAddress) {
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
            try counters[name] ?? record(at: RecordAddress(collection: Self.bookkeeping, key: name))?.number?.int64 ?? 0
        guard least != nil || current < .max else { throw Refusal(status: 409, message: "every key has been used") }
        let next = least.map { max($0, current) } ?? current + 1
        counters[name] = next
        return next
    }

    func commit() throws {
        guard !changes.isEmpty || !counters.isEmpty else { return }
        for (name, value) in counters.sorted(by: { $0.key < $1.key }) {
            put(.number(JSONNumber(value)), at: RecordAddress(collection: Self.bookkeeping, key: name))
        }
        try indexed.apply(changes)
    }
}
