import Foundation
import RestGenRuntime
import RestGenWire

/// Loads whole records, read-only fields and all. A bad one is refused by its place and its field.
struct BulkLoader {
    struct Entry {
        let table: Table
        let scope: Scope
        let json: JSONValue
        /// How an error names the record, such as `posts[3]`.
        let label: String
        /// Whether the key that `fixture()` gives counts as none. In a data file, 0 is a key like any other.
        var replacesPlaceholder: Bool = false
        /// Where it stands in an object of collections.
        var place: [JSONPath.Step] = []
    }

    let transaction: Transaction
    let now: Date

    /// The entries of one object of collections, as json-server has it.
    static func entries(of data: JSONValue, in catalog: Catalog) throws -> [Entry] {
        guard let collections = data.object else {
            throw MockError(#"the data must be one object of collections, such as {"posts": [...]}"#)
        }
        let tables = Dictionary(catalog.tables.flatMap { table in names(of: table).map { ($0.foldedName, table) } }) {
            first, _ in first
        }
        return try collections.filter { $0.key != "$schema" }.flatMap { name, value -> [Entry] in
            guard let table = tables[name.foldedName] else {
                let known = catalog.tables.compactMap { names(of: $0).first }.joined(separator: ", ")
                throw MockError("'\(name)' is not a collection of this API, which has \(known)")
            }
            guard let records = value.array ?? (table.key == nil ? [value] : nil) else {
                throw MockError("'\(name)' must be a list of records")
            }
            return records.enumerated().map {
                Entry(
                    table: table, scope: [:], json: $1, label: "\(name)[\($0)]",
                    place: value.array == nil ? [.key(name)] : [.key(name), .index($0)])
            }
        }
    }

    /// Gives the records as they are stored, in order.
    @discardableResult
    func load(_ entries: [Entry]) throws -> [JSONValue] {
        let writer = RecordWriter(transaction, now: now)
        let checked = try entries.map { entry in
            try Self.naming(entry.label) { try (parts(of: entry), scope(of: entry)) }
        }
        // A record without a key must not take the key of one that comes after it.
        for (entry, (parts, scope)) in zip(entries, checked) {
            guard let key = entry.table.key, let value = parts.values[key.name].flatMap(key.shape.plain) else {
                continue
            }
            try ReadOnlyValues(transaction: transaction, table: entry.table, now: now)
                .reserve(value.description, in: entry.table.collection(in: scope))
        }
        let records = try zip(entries, checked).map { entry, checked in
            try Self.naming(entry.label) {
                try writer.add(checked.0.values, extras: checked.0.extras, to: entry.table, in: checked.1)
            }
        }
        for (index, entry) in entries.enumerated() {
            try Self.naming(entry.label) {
                try writer.checkParents(of: records[index], in: entry.table, scope: checked[index].1)
            }
        }
        return records
    }

    /// The checked values of a record.
    func parts(of entry: Entry) throws -> (values: [String: JSONValue], extras: JSONObject) {
        let table = entry.table
        guard entry.json.object != nil || RecordLayout.isArray(table.fields) else {
            throw Invalid([Invalid.Fault(path: [], message: "must be an object")])
        }
        let key: JSONValue = table.key.flatMap { entry.json[$0.path] } ?? .null
        let lacksKey = key.isNull || (entry.replacesPlaceholder && key == table.resource.placeholderKey)
        let fields = table.fields.filter { !lacksKey || $0.name != table.key?.name }
        return try transaction.catalog.values(of: fields, in: entry.json, extrasOf: table.object, isWhole: \.isOnDraft)
    }

    static func naming<Value>(_ label: String, _ work: () throws -> Value) throws -> Value {
        do {
            return try work()
        } catch let invalid as Invalid {
            throw MockError("\(label): \(invalid)")
        } catch let refusal as Refusal {
            throw MockError("\(label): \(refusal.message)")
        }
    }

    /// A placeholder that the caller does not give is read from the record's member of that name, or its foreign key.
    func scope(of entry: Entry) throws -> Scope {
        try entry.table.scopeNames.reduce(into: [:]) { scope, name in
            let member = entry.json[name].flatMap { $0.string ?? $0.number?.text }
            let foreignKey = entry.table.scopeRelations.first { $0.name == name }
                .flatMap { entry.table.field(named: $0.relation.foreignKey)?.text(in: entry.json) }
            guard let value = entry.scope[name] ?? member ?? foreignKey else {
                throw Invalid(
                    JSONPath(key: name), "is required, since \(entry.table.resource.path) has that placeholder")
            }
            scope[name] = value
        }
    }

    private static func names(of table: Table) -> [String] {
        let last = SegmentPattern.segments(of: table.resource.path).last?.literal
        return [last, table.resource.pluralName, table.name].compactMap { $0 }
    }
}
