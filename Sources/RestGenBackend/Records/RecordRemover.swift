import RestGenRuntime
import RestGenWire

/// Removes a record, and does to its children what their relations say.
struct RecordRemover {
    private struct Child {
        let address: RecordAddress
        let table: Table
        let relation: Blueprint.Parent
    }

    private let transaction: Transaction

    init(_ transaction: Transaction) { self.transaction = transaction }

    /// Throws a 409 if a child that would remain restricts the delete.
    func remove(_ address: RecordAddress, of table: Table) throws {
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
    func rename(_ address: RecordAddress, of table: Table, to new: RecordAddress, key: JSONValue?) throws {
        if let members = try transaction.record(at: address.aside) { transaction.put(members, at: new.aside) }
        try vacate(address, of: table)
        for child in try children(of: address, in: table) { try point(child, at: key ?? .null) }
    }

    private func vacate(_ address: RecordAddress, of table: Table) throws {
        transaction.remove(at: address)
        if try transaction.record(at: address.aside) != nil { transaction.remove(at: address.aside) }
        if let key = table.key, !table.hasIntegerKey, !key.isOnDraft { transaction.put(true, at: address.retired) }
    }

    private func point(_ child: Child, at key: JSONValue) throws {
        guard var record = try transaction.record(at: child.address),
            let field = child.table.field(named: child.relation.foreignKey)
        else { return }
        record.set(field.shape.wire(key) ?? key, at: field.path)
        let address = RecordAddress(collection: child.address.collection, key: child.table.keyText(of: record))
        transaction.put(record, at: address)
        // The foreign key may be the child's own key too.
        if address != child.address {
            try rename(child.address, of: child.table, to: address, key: key)
        }
    }

    private func children(of address: RecordAddress, in table: Table) throws -> [Child] {
        var found: [Child] = []
        for (index, relation) in transaction.catalog.children[table.index] {
            let child = transaction.catalog.tables[index]
            guard let field = child.field(named: relation.foreignKey) else { continue }
            let scope = table.scope(at: address)
            // The key's text may stand for a string, or for a number or a flag.
            let spellings = [.string(address.key), try? JSONValue(parsing: address.key)].compactMap { $0 }
            let values = Set(spellings.compactMap(field.shape.core.comparable).map(Optional.some))
            let stored = try transaction.untouched(of: child, in: scope, where: field, isAmong: values).compactMap {
                address in try transaction.record(at: address).map { (address: address, record: $0) }
            }
            found += (stored + transaction.touched(of: child, in: scope))
                .filter { field.text(in: $0.record) == address.key }
                .map { Child(address: $0.address, table: child, relation: relation) }
        }
        return found
    }
}
