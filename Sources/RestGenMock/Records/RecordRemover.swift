import RestGenBlueprint
import RestGenRuntime

/// Removes a record, and does to its children what their relations say.
final class RecordRemover {
    private struct Child {
        let address: Address
        let table: Table
        let relation: Blueprint.Parent
    }

    private let transaction: Transaction
    /// By collection and foreign key, the keys of the records that name each parent. A cascade reads each once.
    private var indexes: [[String]: [String: [String]]] = [:]

    init(_ transaction: Transaction) { self.transaction = transaction }

    /// Throws a 409 if a child that would remain restricts the delete.
    func remove(_ address: Address, of table: Table) throws {
        var (doomed, order, others) = (Set([address]), [(address: address, table: table)], [Child]())
        var position = 0
        while position < order.count {
            for child in try children(of: order[position].address, in: order[position].table) {
                if child.relation.onDelete != .cascade {
                    others.append(child)
                } else if doomed.insert(child.address).inserted {
                    order.append((child.address, child.table))
                }
            }
            position += 1
        }
        for child in others where !doomed.contains(child.address) {
            guard child.relation.onDelete == .nullify else {
                let message =
                    "\(table.name) \(address.key) cannot be deleted while \(child.table.name) \(child.address.key) has it"
                throw Refusal(
                    status: 409, message: message + ", or a record that would go with it, as its \(child.relation.name)"
                )
            }
            try point(child, at: .null)
        }
        for entry in order { try vacate(entry.address, of: entry.table) }
    }

    /// Removes the old place of a record whose key has changed, and hands its children the new key.
    func rename(_ address: Address, of table: Table, to new: Address, key: JSONValue?) throws {
        if let members = try transaction.record(at: address.aside) { transaction.put(members, at: new.aside) }
        try vacate(address, of: table)
        for child in try children(of: address, in: table) { try point(child, at: key ?? .null) }
    }

    private func vacate(_ address: Address, of table: Table) throws {
        transaction.remove(at: address)
        if try transaction.record(at: address.aside) != nil { transaction.remove(at: address.aside) }
        if let key = table.key, !table.hasIntegerKey, !key.isOnDraft { transaction.put(true, at: address.retired) }
    }

    private func point(_ child: Child, at key: JSONValue) throws {
        guard var record = try transaction.record(at: child.address),
            let field = child.table.field(named: child.relation.foreignKey)
        else { return }
        record.set(field.shape.wire(key) ?? key, at: field.path)
        let address = Address(collection: child.address.collection, key: child.table.keyText(of: record))
        transaction.put(record, at: address)
        // The foreign key may be the child's own key too.
        if address != child.address {
            try RecordRemover(transaction).rename(child.address, of: child.table, to: address, key: key)
        }
    }

    private func children(of address: Address, in table: Table) throws -> [Child] {
        var found: [Child] = []
        for (index, relation) in transaction.catalog.children[table.index] {
            let child = transaction.catalog.tables[index]
            guard let field = child.field(named: relation.foreignKey) else { continue }
            for collection in try transaction.collections(of: child, in: table.scope(at: address)) {
                if indexes[[collection, field.name]] == nil {
                    indexes[[collection, field.name]] = try transaction.records(in: collection).reduce(into: [:]) {
                        index, row in
                        if let parent = field.text(in: row.value) { index[parent, default: []].append(row.key) }
                    }
                }
                found += (indexes[[collection, field.name]]?[address.key] ?? []).map {
                    Child(address: Address(collection: collection, key: $0), table: child, relation: relation)
                }
            }
        }
        return found
    }
}
