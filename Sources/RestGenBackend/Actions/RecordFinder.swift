import Foundation
import RestGenRuntime
import RestGenWire

/// Finds the records that a call's path names. One that is missing is a 404.
struct RecordFinder {
    /// A foreign key or its type field that the path fixes, with its wire value.
    typealias Parent = (field: Blueprint.Field, key: JSONValue)

    let call: RouteCall
    let transaction: Transaction
    let now: Date

    private var catalog: Catalog { transaction.catalog }

    /// The addressed record, if it is the one that `If-Match` names. A route that names no key, such as `GET /me`, has the first.
    func existing(_ table: Table) throws -> (address: RecordAddress, record: JSONValue) {
        if let found = try transaction.find(call.key, of: table, in: call.scope) {
            try EntityTag.check(call.request, against: found.record)
            return found
        }
        if let key = call.key {
            throw Refusal(status: 404, message: "there is no \(table.name) with the \(table.key?.name ?? "key") \(key)")
        }
        // A singleton that cannot be created is always there.
        guard table.key == nil, !table.hasLifeCycle else {
            throw Refusal(status: 404, message: "there is no \(table.name)")
        }
        let record = try RecordWriter(transaction, now: now).add([:], extras: [:], to: table, in: call.scope)
        return (RecordAddress(collection: table.collection(in: call.scope), key: Table.singletonKey), record)
    }

    /// The parent of a nested route.
    func parent(_ index: Int, of table: Table) throws -> [Parent] {
        try call.parentKey.map { try parent($0, by: table.resource.parents[index], of: table) } ?? []
    }

    /// The parents that the placeholders of the resource's own path name.
    func scopeParents(of table: Table) throws -> [Parent] {
        try table.scopeRelations.flatMap { name, relation -> [Parent] in
            guard let text = call.scope[name] else { return [] }
            // The placeholder may be a plain string where the key has a type.
            let shape = catalog.tables[relation.resource].key?.shape ?? .scalar(.string)
            let key = (try? RouteCall.read(.string(text), as: shape, named: name, catalog)).flatMap(shape.plain)
            return try parent(key.map { $0.string ?? $0.description } ?? text, by: relation, of: table)
        }
    }

    private func parent(_ text: String, by relation: Blueprint.Parent, of table: Table) throws -> [Parent] {
        let parent = catalog.tables[relation.resource]
        guard table.field(named: relation.foreignKey) != nil, let key = parent.key else { return [] }
        guard let found = try transaction.find(text, of: parent, in: call.scope) else {
            throw Refusal(status: 404, message: "there is no \(parent.name) with the \(key.name) \(text)")
        }
        return table.ties(to: parent.plainKey(of: found.record) ?? .null, by: relation)
    }
}
