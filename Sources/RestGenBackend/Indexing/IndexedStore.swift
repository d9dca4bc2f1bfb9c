import RestGenRuntime

/// A store, the catalog that describes it, and an index of each resource, for one transaction at a time.
///
/// The indexes are never stored. They follow this mock's own changes, and go when the store's revision shows another's.
final class IndexedStore {
    let store: any RESTRecordStore
    let catalog: Catalog
    /// The store again, if other mocks may write to it.
    private let shared: (any SharedRecordStore)?
    /// By the table's index.
    private var indexes: [Int: TableIndex] = [:]
    /// The store's revision that the indexes describe.
    private var revision: Int?
    /// Whether the indexes have seen every change since the store was empty, so that a missing one can start empty.
    private var hasSeenAll: Bool = false
    /// Whether the revision has been compared in this transaction.
    private var isChecked: Bool = false
    /// By the table's index; read at most once in a transaction.
    private var names: [Int: [String]]?

    init(_ store: any RESTRecordStore, catalog: Catalog) {
        (self.store, self.catalog, shared) = (store, catalog, store as? any SharedRecordStore)
    }

    /// Something else has changed the store since the transaction began to read it.
    struct Overtaken: Error {}

    /// The revision of a shared store before the transaction's first read.
    var startingRevision: Int?

    func beginTransaction() { (isChecked, names) = (false, nil) }

    /// If the store is empty, the indexes are filled by its first changes and need never read it.
    func startIfEmpty() throws {
        try check()
        hasSeenAll = try store.collections().isEmpty
    }

    /// The collections that a resource has in the store.
    func collections(of table: Table) throws -> [String] {
        if names == nil {
            names = try store.collections().reduce(into: [:]) { names, collection in
                if let table = catalog.table(holding: collection) { names[table.index, default: []].append(collection) }
            }
        }
        return names?[table.index] ?? []
    }

    /// Reads the resource's records if it has no index yet.
    func index(of table: Table) throws -> TableIndex {
        try check()
        if let index = indexes[table.index] { return index }
        let (index, run) = (TableIndex(table), 4096)
        let isEmpty = hasSeenAll && table.indexed.isAlwaysNeeded
        for collection in try isEmpty ? [] : table.onlyCollection(in: [:]).map({ [$0] }) ?? collections(of: table) {
            var (offset, count) = (0, 0)
            repeat {
                let rows = try store.records(in: collection, offset: offset, limit: run)
                for (key, record) in rows { index.put(record, at: RecordAddress(collection: collection, key: key)) }
                (offset, count) = (offset + rows.count, rows.count)
            } while count == run
        }
        indexes[table.index] = index
        return index
    }

    func apply(_ changes: [RESTRecordChange]) throws {
        if let shared {
            defer { startingRevision = nil }
            guard try shared.apply(changes, at: startingRevision) else { throw Overtaken() }
        } else {
            try store.apply(changes)
        }
        guard hasSeenAll || !indexes.isEmpty else { return }
        // The changes are made, so a failure to read the revision must not be reported as theirs.
        guard let known = revision, (try? store.revision()) == known &+ 1 else { return forget() }
        revision = known &+ 1
        var groups: [Int: [RESTRecordChange]] = [:]
        for change in changes {
            guard let table = catalog.table(holding: change.collection) else { continue }
            if indexes[table.index] == nil {
                guard hasSeenAll, table.indexed.isAlwaysNeeded else { continue }
                indexes[table.index] = TableIndex(table)
            }
            groups[table.index, default: []].append(change)
        }
        for (table, changes) in groups { indexes[table]?.apply(changes) }
    }

    private func check() throws {
        guard !isChecked else { return }
        let current = try store.revision()
        if current == nil || current != revision { forget() }
        (revision, isChecked) = (current, true)
    }

    private func forget() { (indexes, revision, hasSeenAll) = ([:], nil, false) }
}

extension RESTRecordChange {
    var collection: String {
        switch self {
        case .put(_, _, let collection), .remove(_, let collection), .removeAll(let collection): collection
        }
    }
}

extension IndexedStore {
    /// Keeps the changes of `work` unless it throws. It runs again if another mock has written to the same file meanwhile.
    func transact<Value>(_ work: (Transaction) throws -> Value) throws -> Value {
        while true {
            let started = try shared?.revision()
            startingRevision = started
            let transaction = Transaction(self)
            do {
                let value = try work(transaction)
                try transaction.commit()
                return value
            } catch {
                // Reads from both sides of another's write can make any error, such as that a new key is taken.
                guard try shared?.revision() != started else { throw error }
            }
        }
    }
}
