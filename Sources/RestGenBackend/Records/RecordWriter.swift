import Foundation
import RestGenRuntime
import RestGenWire

/// Adds and changes records, and keeps keys, unique fields and foreign keys right.
final class RecordWriter {
    private struct Column: Hashable {
        let collection: String
        let field: String
    }

    /// Leaves room for a list, an envelope and a recipe's paths within the depth that a client decodes.
    private static let depthLimit: Int = Nesting.limit - 2 * JSONPath.stepLimit - 1

    private let transaction: Transaction
    private let now: Date
    /// The key of the record that has claimed each value of a unique field in this transaction.
    private var owners: [Column: [JSONValue: String]] = [:]

    init(_ transaction: Transaction, now: Date) { (self.transaction, self.now) = (transaction, now) }

    /// Stores a new record. Its foreign keys are left to `checkParents`, since the parents may follow it.
    func add(_ given: [String: JSONValue], extras: JSONObject, to table: Table, in scope: Scope) throws -> JSONValue {
        var values = given
        let readOnly = ReadOnlyValues(transaction: transaction, table: table, now: now)
        try readOnly.complete(&values, in: scope)
        let record = table.layout.record(values, extras: extras)
        let address = RecordAddress(collection: table.collection(in: scope), key: table.keyText(of: record))
        try claim(address, for: record, in: table, formerKey: table.key == nil ? address.key : nil)
        try readOnly.reserve(address.key, in: address.collection)
        transaction.put(record, at: address)
        return record
    }

    /// Changes some fields of a stored record. `touches` moves its timestamp of change.
    func change(
        _ old: (address: RecordAddress, record: JSONValue), of table: Table, values changes: [String: JSONValue],
        extras: JSONObject,
        touches: Bool
    ) throws -> JSONValue {
        var (values, kept) = table.parts(of: old.record)
        values.merge(changes) { $1 }
        for (key, value) in extras { kept[key] = value }
        if table.layout.record(values, extras: kept).isIdentical(to: old.record) { return old.record }
        let readOnly = ReadOnlyValues(transaction: transaction, table: table, now: now)
        if touches { readOnly.touch(&values) }
        let record = table.layout.record(values, extras: kept)
        let address = RecordAddress(collection: old.address.collection, key: table.keyText(of: record))
        try claim(address, for: record, in: table, formerKey: old.address.key)
        try checkParents(of: record, in: table, scope: table.scope(at: address))
        transaction.put(record, at: address)
        if address != old.address {
            try readOnly.reserve(address.key, in: address.collection)
            try RecordRemover(transaction).rename(
                old.address, of: table, to: address, key: table.plainKey(of: record))
            // A record that is its own parent has just been pointed at its new key.
            return try transaction.record(at: address) ?? record
        }
        return record
    }

    func checkParents(of record: JSONValue, in table: Table, scope: Scope) throws {
        let faults = try table.references.filter(\.isEnforced).compactMap { relation -> Invalid.Fault? in
            let parent = transaction.catalog.tables[relation.resource]
            guard let field = table.field(named: relation.foreignKey) else { return nil }
            let stray = try table.keys(namedBy: relation, in: record).first {
                try transaction.find($0, of: parent, in: scope) == nil
            }
            return stray.map {
                Invalid.Fault(path: field.path.steps, message: "must name an existing \(parent.name), not \($0)")
            }
                ?? typeFault(of: record, in: table, for: relation)
        }
        if !faults.isEmpty { throw Invalid(faults) }
    }

    /// A polymorphic key needs a word that says whose it is. The first alternative speaks for them all.
    private func typeFault(of record: JSONValue, in table: Table, for relation: Blueprint.Parent) -> Invalid.Fault? {
        guard let type = relation.typeField.flatMap(table.field(named:)) else { return nil }
        let words = table.references.filter { $0.typeField == type.name }.compactMap(\.typeWord)
        guard relation.typeWord == words.first, table.field(named: relation.foreignKey)?.text(in: record) != nil,
            type.text(in: record).map(words.contains) != true
        else { return nil }
        return Invalid.Fault(path: type.path.steps, message: "must be one of " + words.joined(separator: ", "))
    }

    /// Checks that the record's key and unique values are its own, and that any reply can hold it.
    func claim(_ address: RecordAddress, for record: JSONValue, in table: Table, formerKey: String?) throws {
        var faults: [Invalid.Fault] = []
        if Self.depth(of: record) > Self.depthLimit {
            faults.append(Invalid.Fault(path: [], message: "must not be nested more than \(Self.depthLimit) deep"))
        }
        if let key = table.key, address.key != formerKey {
            if ["", ".", ".."].contains(address.key) {
                faults.append(Invalid.Fault(path: key.path.steps, message: "must be usable in a URL"))
            } else if try transaction.record(at: address) != nil {
                faults.append(Invalid.Fault(path: key.path.steps, message: "is already taken"))
            }
        }
        for field in table.fields where field.constraints.isUnique && field.name != table.key?.name {
            guard let value = field.comparable(in: record) else { continue }
            let column = Column(collection: address.collection, field: field.name)
            let scope = table.scope(at: address)
            if owners[column] == nil {
                owners[column] = transaction.touched(of: table, in: scope).reduce(into: [:]) { owners, row in
                    if let value = field.comparable(in: row.record) { owners[value] = row.address.key }
                }
            }
            let stored = try transaction.untouched(of: table, in: scope, where: field, isAmong: [value]).map(\.key)
            let claimant = owners[column]?.updateValue(address.key, forKey: value)
            if (claimant.map { $0 != formerKey } ?? false) || stored.contains(where: { $0 != formerKey }) {
                faults.append(Invalid.Fault(path: field.path.steps, message: "is already taken"))
            }
        }
        if !faults.isEmpty { throw Invalid(faults) }
    }

    private static func depth(of record: JSONValue) -> Int {
        var (open, deepest) = ([(value: record, depth: 1)], 0)
        while let (value, depth) = open.popLast() {
            guard let items = value.array ?? value.object?.map(\.value) else { continue }
            deepest = max(deepest, depth)
            for item in items { open.append((item, depth + 1)) }
        }
        return deepest
    }
}

extension Table {
    func scope(at address: RecordAddress) -> Scope {
        scopeNames.isEmpty ? [:] : Scope(zip(scopeNames, scope(of: address.collection) ?? [])) { first, _ in first }
    }
}
