import Foundation
import RestGenRuntime
import RestGenWire

/// Brings a store to its first state, or a store that was filled before into line with the schema.
struct StoreSeeder {
    /// The version of the way in which the mock lays out a store.
    static let format: Int = 1

    let transaction: Transaction
    /// Collections that replace the fixtures.
    let data: JSONValue?
    let now: Date

    private var catalog: Catalog { transaction.catalog }
    private static let header: RecordAddress = RecordAddress(collection: Transaction.bookkeeping, key: "header")

    /// Seeds a new store. One that was used before keeps its records, and is seeded only with new resources.
    func open() throws -> DataChanges {
        guard let header = try transaction.record(at: Self.header) else { return try seed { _ in true } }
        guard header["format"]?.int == Self.format else {
            throw MockError(
                "the store has format \(header["format"] ?? .null), and this restgen reads format \(Self.format)")
        }
        guard header["schema"] != .string(catalog.fingerprint) else {
            var changes = DataChanges()
            changes.skip(try data.map { try BulkLoader.entries(of: $0, in: catalog) } ?? [])
            return changes
        }
        try migrate()
        let known = Set((header["seeded"]?.array ?? []).compactMap(\.string))
        return try seed(known: known) { !known.contains($0.name) }
    }

    /// A resource that the schema no longer has keeps its records and its keys, in case it returns.
    func reset() throws {
        func isOurs(_ collection: String) -> Bool { catalog.table(holding: collection) != nil }
        for collection in try transaction.allCollections() where isOurs(RecordAddress.subject(of: collection)) {
            transaction.removeAll(in: collection)
        }
        for (counter, _) in try transaction.records(in: Transaction.bookkeeping) {
            let subject = String(counter.drop { $0 != ":" }.dropFirst())
            if isOurs(subject) {
                transaction.remove(at: RecordAddress(collection: Transaction.bookkeeping, key: counter))
            }
        }
        let seeded = (try transaction.record(at: Self.header)?["seeded"]?.array ?? []).compactMap(\.string)
        try seed(known: Set(seeded).subtracting(catalog.tables.map(\.name))) { _ in true }
    }

    @discardableResult
    private func seed(known: Set<String> = [], where isWanted: (Table) -> Bool) throws -> DataChanges {
        let given = try data.map { try BulkLoader.entries(of: $0, in: catalog) } ?? fixtures()
        var entries = given.filter { isWanted($0.table) }
        if !known.isEmpty { entries = try withoutOrphans(entries, known: known) }
        let loader = BulkLoader(transaction: transaction, now: now)
        let records = try loader.load(entries)
        var changes = DataChanges()
        if data != nil {
            if !known.isEmpty {
                let loaded = Set(entries.map(\.place))
                changes.skip(given.filter { !loaded.contains($0.place) })
            }
            for (entry, record) in zip(entries, records) {
                changes.compare(entry, in: try loader.scope(of: entry), with: record)
            }
        }
        let seeded = known.union(catalog.tables.map(\.name)).sorted().map(JSONValue.string)
        transaction.put(
            [
                "format": .number(JSONNumber(Self.format)), "schema": .string(catalog.fingerprint),
                "seeded": .array(seeded),
            ],
            at: Self.header)
        return changes
    }

    private func fixtures() throws -> [BulkLoader.Entry] {
        var counts = [Int](repeating: 0, count: catalog.tables.count)
        return try catalog.fixtures().map { resource, scope, record in
            defer { counts[resource] += 1 }
            let table = catalog.tables[resource]
            return BulkLoader.Entry(
                table: table, scope: scope, json: record, label: "the fixture \(table.name)[\(counts[resource])]")
        }
    }

    /// A new resource's fixtures may name parents that have since been deleted. They go, with their descendants.
    private func withoutOrphans(_ entries: [BulkLoader.Entry], known: Set<String>) throws -> [BulkLoader.Entry] {
        var (orphans, children) = ([Int](), [RecordAddress: [Int]]())
        for (index, entry) in entries.enumerated() {
            for relation in entry.table.references where relation.isEnforced {
                let parent = catalog.tables[relation.resource]
                for key in entry.table.keys(namedBy: relation, in: entry.json) {
                    if !known.contains(parent.name) {
                        children[RecordAddress(collection: parent.name, key: key), default: []].append(index)
                    } else if try transaction.find(key, of: parent, in: entry.scope) == nil {
                        orphans.append(index)
                    }
                }
            }
        }
        var gone: Set<Int> = []
        while let index = orphans.popLast() {
            let (table, record) = (entries[index].table, entries[index].json)
            gone.insert(index)
            orphans +=
                children.removeValue(forKey: RecordAddress(collection: table.name, key: table.keyText(of: record)))
                ?? []
        }
        return entries.indices.filter { !gone.contains($0) }.map { entries[$0] }
    }

    /// Checks every record against the schema as it is now. Members that it no longer has are set aside, not lost.
    private func migrate() throws {
        let (loader, writer) = (BulkLoader(transaction: transaction, now: now), RecordWriter(transaction, now: now))
        for collection in try transaction.allCollections() {
            guard let table = catalog.table(holding: collection) else { continue }
            guard table.scope(of: collection)?.count == table.scopeNames.count else {
                throw MockError(
                    "the store does not fit the schema: the placeholders in the path of \(table.name) have changed")
            }
            for (key, stored) in try transaction.records(in: collection) {
                let address = RecordAddress(collection: collection, key: key)
                let aside = try transaction.record(at: address.aside)
                let whole = DroppedMembers.restoring(aside, in: stored)
                let entry = BulkLoader.Entry(table: table, scope: table.scope(at: address), json: whole, label: "")
                try BulkLoader.naming("the store does not fit the schema: \(table.name) \(key)") {
                    var (values, extras) = try loader.parts(of: entry)
                    let readOnly = ReadOnlyValues(transaction: transaction, table: table, now: now)
                    try readOnly.complete(&values, in: entry.scope)
                    try readOnly.reserve(key, in: collection)
                    let record = table.layout.record(values, extras: extras)
                    guard table.keyText(of: record) == key else {
                        throw Invalid(table.key?.path ?? JSONPath(steps: []), "was not its key")
                    }
                    try writer.claim(address, for: record, in: table, formerKey: key)
                    try writer.checkParents(of: record, in: table, scope: entry.scope)
                    if record != stored { transaction.put(record, at: address) }
                    if let lost = DroppedMembers.members(of: whole, missingFrom: record) {
                        transaction.put(lost, at: address.aside)
                    } else if aside != nil {
                        transaction.remove(at: address.aside)
                    }
                }
            }
        }
    }
}
