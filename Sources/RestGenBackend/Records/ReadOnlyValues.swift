import Foundation
import RestGenRuntime
import RestGenWire

/// The values that a server gives a record: its key, its timestamps and its other read-only fields.
struct ReadOnlyValues {
    let transaction: Transaction
    let table: Table
    let now: Date

    /// Fills in each field of a new record that has no value and cannot do without one.
    func complete(_ values: inout [String: JSONValue], in scope: Scope) throws {
        let serial = try transaction.advance("serial:" + table.name)
        if let key = table.key, values[key.name] == nil {
            values[key.name] = try newKey(key, in: table.collection(in: scope))
        }
        for field in table.fields where values[field.name] == nil && field.defaultValue == nil {
            let isTheServers = !field.isOnDraft && !field.isOnPatch
            if isTheServers, Self.marksCreation(field) || Self.marksChange(field) || !field.shape.isOptional,
                let time = stamp(field)
            {
                values[field.name] = time
            } else if !field.shape.isOptional || startsWithValue(field) {
                values[field.name] = try value(of: field, serial: serial, scope: scope)
            }
        }
    }

    /// Moves the timestamps that record a change.
    func touch(_ values: inout [String: JSONValue]) {
        for field in table.fields where !field.isOnDraft && !field.isOnPatch && Self.marksChange(field) {
            values[field.name] = stamp(field) ?? values[field.name]
        }
    }

    /// Keeps later keys above one that came from outside.
    func reserve(_ key: String, in collection: String) throws {
        if table.hasIntegerKey, let number = Int64(key) { try transaction.advance("key:" + collection, to: number) }
        if table.key?.shape == .scalar(.string), let number = Int32(key), number > 0, String(number) == key {
            try transaction.advance("numeral:" + collection, to: Int64(number))
        }
    }

    /// String keys that are numerals, as JSON:API's often are, go on counting. Nil where there are none.
    private func nextNumeral(_ field: Blueprint.Field, in collection: String) throws -> JSONValue? {
        guard field.shape == .scalar(.string), try transaction.advance("numeral:" + collection, to: 0) > 0 else {
            return nil
        }
        let key = JSONValue.string(String(try transaction.advance("numeral:" + collection)))
        return field.violation(by: key) == nil ? key : nil
    }

    private func newKey(_ field: Blueprint.Field, in collection: String) throws -> JSONValue {
        if table.hasIntegerKey, let least = field.constraints.min?.int64, least > 1 {
            try transaction.advance("key:" + collection, to: least - 1)
        }
        for _ in 0..<1000 {
            let next = try transaction.advance("key:" + collection)
            // The salts of seeded records count from zero, so those of new ones keep far from them.
            let key =
                table.hasIntegerKey
                ? field.shape.wire(.number(JSONNumber(next))) ?? .null
                : try nextNumeral(field, in: collection)
                    ?? transaction.catalog.synthesizer.value(
                        for: field, in: table.object.name, salt: Int(next % .max) &+ 100_000)
            // A transformer's table may have no spelling for the next key.
            if key.isNull { continue }
            var record = JSONValue.null
            record.set(key, at: field.path)
            if table.hasIntegerKey, field.violation(by: key) != nil { break }
            let address = RecordAddress(collection: collection, key: table.keyText(of: record))
            if try transaction.record(at: address) == nil, try transaction.record(at: address.retired) == nil {
                return key
            }
        }
        throw Refusal(status: 409, message: "no new '\(field.name)' is left for \(table.name)")
    }

    private func value(of field: Blueprint.Field, serial: Int64, scope: Scope) throws -> JSONValue {
        let name = field.name.lowercased()
        let plain: JSONValue? =
            switch field.shape.core {
            case .scalar(let scalar) where scope[field.name] != nil:
                scalar.read(.string(scope[field.name] ?? ""), isText: true)
            case _ where field.example != nil: nil
            case .scalar(.int), .scalar(.int64):
                name == "id" ? .number(JSONNumber(serial)) : name.hasSuffix("count") ? 0 : nil
            case .scalar(.bool): false
            case .list: []
            default: nil
            }
        if let wire = plain.flatMap(field.shape.wire), field.violation(by: wire) == nil {
            return wire
        }
        if let relation = table.resource.parents.first(where: { $0.foreignKey == field.name }),
            case let parent = transaction.catalog.tables[relation.resource], let key = parent.key,
            let first = try transaction.first(of: parent, in: scope)
        {
            return first[key.path].flatMap(key.shape.plain).flatMap(field.shape.wire) ?? .null
        }
        if let word = table.resource.parents.first(where: { $0.typeField == field.name })?.typeWord {
            return .string(word)
        }
        var required = field
        required.shape = field.shape.unwrapped
        return transaction.catalog.synthesizer.value(
            for: required, in: table.object.name, salt: Int(serial % .max) &+ 100_000)
    }

    /// A time such as `deletedAt` waits for its event, and a made-up foreign key would dangle.
    private func startsWithValue(_ field: Blueprint.Field) -> Bool {
        field.isAlwaysSupplied && stamp(field) == nil
            && !table.resource.parents.contains { $0.isEnforced && [$0.foreignKey, $0.typeField].contains(field.name) }
    }

    /// Nil unless the field holds a time or a day.
    private func stamp(_ field: Blueprint.Field) -> JSONValue? {
        let time = Timestamp(Date(timeIntervalSince1970: (now.timeIntervalSince1970 * 1000).rounded() / 1000))
        return switch field.shape.core {
        case .scalar(.datetime): time.flatMap { field.shape.wire(.string($0.description)) }
        case .scalar(.date): time.flatMap { field.shape.wire(.string($0.day.description)) }
        default: nil
        }
    }

    private static func marksCreation(_ field: Blueprint.Field) -> Bool {
        ["creat", "insert"].contains(where: field.name.lowercased().contains)
    }

    private static func marksChange(_ field: Blueprint.Field) -> Bool {
        ["updat", "modif", "changed"].contains(where: field.name.lowercased().contains)
    }
}
