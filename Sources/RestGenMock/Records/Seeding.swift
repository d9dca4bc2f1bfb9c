import Foundation
import RestGenBlueprint
import RestGenRuntime

/// Brings a store to its first state, or a store that was filled before into line with the schema.
struct Seeding {
    /// The version of the way in which the mock lays out a store.
    static let format: Int = 1

    let transaction: Transaction
    /// Collections that replace the fixtures.
    let data: JSONValue?
    let now: Date

    private var catalog: Catalog { transaction.catalog }
    private static let header: Address = Address(collection: Transaction.bookkeeping, key: "header")

    /// Seeds a new store. One that was used before keeps its records, and is seeded only with new resources.
    func open() throws {
        guard let header = try transaction.record(at: Self.header) else { return try seed { _ in true } }
        guard header["format"]?.int == Self.format else {
            throw MockError(
                "the store has format \(header["format"] ?? .null), and this restgen reads format \(Self.format)")
        }
        guard header["schema"] != .string(fingerprint) else { return }
        try migrate()
        let known = Set((header["seeded"]?.array ?? []).compactMap(\.string))
        try seed(known: known) { !known.contains($0.name) }
    }

    func reset() throws {
        for collection in try transaction.allCollections()
        where collection.hasPrefix(Transaction.bookkeeping)
            || catalog.tables.contains(where: { $0.scope(of: collection) != nil })
        {
            transaction.removeAll(in: collection)
        }
        try seed { _ in true }
    }

    private func seed(known: Set<String> = [], where isWanted: (Table) -> Bool) throws {
        var entries = try data.map { try BulkLoader.entries(of: $0, in: catalog) } ?? fixtures()
        entries.removeAll { !isWanted($0.table) }
        // A new resource's fixtures may name parents that have since been deleted.
        if !known.isEmpty { entries = try entries.filter { try hasItsParents($0, among: known) } }
        try BulkLoader(transaction: transaction, now: now).load(entries)
        let seeded = known.union(catalog.tables.map(\.name)).sorted().map(JSONValue.string)
        transaction.put(
            ["format": .number(JSONNumber(Self.format)), "schema": .string(fingerprint), "seeded": .array(seeded)],
            at: Self.header)
    }

    private func fixtures() throws -> [BulkLoader.Entry] {
        var counts = [Int](repeating: 0, count: catalog.tables.count)
        return try catalog.synthesizer.fixtures().map { resource, scope, record in
            defer { counts[resource] += 1 }
            let table = catalog.tables[resource]
            return BulkLoader.Entry(
                table: table, scope: scope, json: record, label: "the fixture \(table.name)[\(counts[resource])]")
        }
    }

    private func hasItsParents(_ entry: BulkLoader.Entry, among known: Set<String>) throws -> Bool {
        try entry.table.resource.parents.allSatisfy { relation in
            let parent = catalog.tables[relation.resource]
            guard known.contains(parent.name),
                let key = entry.table.field(named: relation.foreignKey)?.text(in: entry.json)
            else { return true }
            return try transaction.find(key, of: parent, in: entry.scope) != nil
        }
    }

    /// Checks every record against the schema as it is now. Members that it no longer has are set aside, not lost.
    private func migrate() throws {
        let (loader, writer) = (BulkLoader(transaction: transaction, now: now), RecordWriter(transaction, now: now))
        for collection in try transaction.allCollections() {
            guard let table = catalog.tables.first(where: { $0.scope(of: collection) != nil }) else { continue }
            guard table.scope(of: collection)?.count == table.scopeNames.count else {
                throw MockError(
                    "the store does not fit the schema: the placeholders in the path of \(table.name) have changed")
            }
            for (key, stored) in try transaction.records(in: collection) {
                let address = Address(collection: collection, key: key)
                let aside = Address(collection: Transaction.bookkeeping + "/" + collection, key: key)
                let whole = Self.merged(stored, over: try transaction.record(at: aside))
                let entry = BulkLoader.Entry(table: table, scope: table.scope(at: address), json: whole, label: "")
                try BulkLoader.naming("the store does not fit the schema: \(table.name) \(key)") {
                    var (values, extras) = try loader.parts(of: entry)
                    if let field = table.key { values[field.name] = values[field.name] ?? whole[field.path] }
                    try ReadOnlyValues(transaction: transaction, table: table, now: now).complete(
                        &values, in: entry.scope)
                    let record = table.layout.record(values, extras: extras)
                    guard table.keyText(of: record) == key else {
                        throw Invalid(table.key?.path ?? JSONPath(steps: []), "was not its key")
                    }
                    try writer.claim(address, for: record, in: table, formerKey: key)
                    try writer.checkParents(of: record, in: table, scope: entry.scope)
                    if record != stored { transaction.put(record, at: address) }
                    if Self.merged(record, over: whole) != record { transaction.put(whole, at: aside) }
                }
            }
        }
    }

    /// `value`, with the members of `older` that it lacks, at any depth of objects.
    private static func merged(_ value: JSONValue, over older: JSONValue?) -> JSONValue {
        guard var members = value.object, let others = older?.object else { return value }
        for (key, other) in others { members[key] = members[key].map { merged($0, over: other) } ?? other }
        return .object(members)
    }

    private var fingerprint: String {
        var shape = catalog.blueprint
        shape.routes = []
        return Digest.text(of: Data(shape.json.description.utf8))
    }
}
