import RestGenRuntime
import RestGenWire

/// Removes a record, and does to its children what their relations say.
struct RecordRemover {
    private struct Child {
        let address: RecordAddress
        let table: Table
        let relation: Blueprint.Parent
        /// The key that it names.
        let parentKey: String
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
        if let keys = record[field.path].flatMap(field.shape.plain)?.array {
            let kept = JSONValue.array(
                keys.map { ($0.string ?? $0.description) == child.parentKey ? key : $0 }.filter { !$0.isNull })
            record.set(field.shape.wire(kept) ?? kept, at: field.path)
        } else {
            for (field, value) in child.table.ties(to: key, by: child.relation) { record.set(value, at: field.path) }
        }
        let address = RecordAddress(collection: child.address.collection, key: child.table.keyText(of: record))
        transaction.put(record, at: address)
        // The foreign key may be the child's own key too.
        if address != child.address {
            try rename(child.address, of: child.table, to: address, key: key)
        }
    }

    private func children(of address: RecordAddress, in table: Table) throws -> [Child] {
        try transaction.catalog.children[table.index].filter(\.relation.isEnforced).flatMap { index, relation in
            let child = transaction.catalog.tables[index]
            return try transaction.records(of: child, in: table.scope(at: address), naming: address.key, by: relation)
                .map { Child(address: $0.address, table: child, relation: relation, parentKey: address.key) }
        }
    }
}
