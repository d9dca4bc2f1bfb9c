import RestGenRuntime

/// What an outbox holds, indexed so that no change has to pass over all of it.
struct Ledger {
    /// The changes of one transaction. Nil removes an entry.
    struct Changes {
        var writes: [String: QueuedWrite?] = [:]
        /// The server's key for each provisional one.
        var keys: [String: JSONValue] = [:]

        var isEmpty: Bool { writes.isEmpty && keys.isEmpty }
    }

    private(set) var writes: [String: QueuedWrite] = [:]
    private(set) var keys: [String: JSONValue] = [:]
    /// The create of each provisional key.
    private(set) var makers: [String: String] = [:]
    private(set) var lastSerial: Int = 0
    private var byRecord: [String: [RecordLabel: Set<String>]] = [:]
    private var byNeed: [String: Set<String>] = [:]

    var inOrder: [QueuedWrite] { sorted(writes.keys) }

    func writes(to label: RecordLabel) -> [QueuedWrite] { sorted(byRecord[label.resource]?[label] ?? []) }

    func writes(of resource: String) -> [QueuedWrite] { sorted((byRecord[resource] ?? [:]).values.joined()) }

    func writes(needing key: String) -> [QueuedWrite] { sorted(byNeed[key] ?? []) }

    func hasWrites(of resource: String) -> Bool { byRecord[resource]?.isEmpty == false }

    mutating func apply(_ changes: Changes) {
        keys.merge(changes.keys) { $1 }
        for id in changes.writes.keys {
            guard let old = writes.removeValue(forKey: id) else { continue }
            byRecord[old.resource]?[old.label]?.remove(id)
            if byRecord[old.resource]?[old.label]?.isEmpty == true { byRecord[old.resource]?[old.label] = nil }
            for key in old.needs {
                byNeed[key]?.remove(id)
                if byNeed[key]?.isEmpty == true { byNeed[key] = nil }
            }
            if old.isProvisional { makers[old.key] = nil }
        }
        for case (let id, let new?) in changes.writes {
            (writes[id], lastSerial) = (new, max(lastSerial, new.serial))
            byRecord[new.resource, default: [:]][new.label, default: []].insert(id)
            for key in new.needs { byNeed[key, default: []].insert(id) }
            if new.isProvisional { makers[new.key] = id }
        }
    }

    /// Adds a write, or merges it with those that are waiting for the same record.
    func adding(_ new: NewWrite) throws -> Changes {
        var new = new
        try link(&new.write)
        new.write.serial = lastSerial + 1
        let earlier = writes(to: new.write.label)
        if new.write.action == .update, var last = earlier.last {
            // A write can only wait for earlier ones, or two could wait for each other.
            let later =
                new.write.parents.flatMap { writes(to: RecordLabel(resource: $0[0], scope: [], key: $0[1])) }
                + new.write.needs.compactMap { makers[$0].flatMap { writes[$0] } }
            if !later.contains(where: {
                $0.action == .create && $0.serial >= last.serial
                    && ($0.id != last.id || new.write.call.bodyTexts.contains($0.key))
            }), last.absorb(new) {
                return Changes(writes: [last.id: last.action == .update && last.changes.isEmpty ? nil : last])
            }
        }
        guard new.write.action == .delete else { return Changes(writes: [new.write.id: new.write]) }
        var changes = Changes()
        for write in earlier.reversed() {
            guard write.isUnsent || write.action == .update else { break }
            if write.action == .create { return discarding(write, after: changes) }
            // The record keeps the parents that it has on the server until it is gone.
            new.write.parents += write.parents
            changes.writes.updateValue(nil, forKey: write.id)
        }
        changes.writes[new.write.id] = new.write
        return changes
    }

    /// Puts real keys in place of provisional ones, and notes those that are still to come.
    func link(_ write: inout QueuedWrite) throws {
        let texts = Set(write.texts)
        write.needs = texts.filter { makers[$0] != nil || keys[$0] != nil }.sorted()
        for text in write.needs { if let real = keys[text], !real.isNull { try write.replace(text, with: real) } }
    }

    /// Removes a write. Without a create, its record's other writes go too, and those that point to it are refused.
    func discarding(_ write: QueuedWrite, after earlier: Changes = Changes()) -> Changes {
        var changes = earlier
        changes.writes.updateValue(nil, forKey: write.id)
        guard write.action == .create else {
            rebase(after: write, in: &changes) { change in write.changes.first { $0.name == change.name }?.base }
            return changes
        }
        if write.isProvisional { changes.keys[write.key] = .null }
        for var other in writes(needing: write.key) where write.isProvisional {
            other.stop(as: .refused, "it points to a \(write.resource) that was never made")
            changes.writes[other.id] = other
        }
        for other in writes(to: write.label) where other.serial > write.serial {
            changes.writes.updateValue(nil, forKey: other.id)
        }
        return changes
    }

    func resolving(_ write: QueuedWrite, _ resolution: OutboxEntry.Resolution) throws -> Changes {
        guard write.standing == .conflict else { return Changes() }
        guard let theirs = write.theirs else {
            guard resolution == .keepTheirs else {
                throw OutboxError(
                    description: "the \(write.resource) is gone; discard the edit, and create the record anew")
            }
            return discarding(write)
        }
        var (kept, changes) = (write, Changes())
        for (index, change) in write.changes.enumerated() {
            kept.changes[index].base = write.clashes[change.name] ?? change.base
        }
        if resolution == .keepTheirs { kept.drop(Array(write.clashes.keys)) }
        kept.renew()
        kept.record = theirs
        changes.writes.updateValue(kept.changes.isEmpty ? nil : kept, forKey: write.id)
        return changes
    }

    /// Removes a write that the server has taken. `record` is its reply, in the layout of the record's `get`.
    ///
    /// A record that the app `hasFound` may have changed since it was made, which a later edit must not overwrite.
    func finishing(_ write: QueuedWrite, key real: JSONValue?, record: JSONValue?, hasFound: Bool = false) throws
        -> Changes
    {
        var changes = Changes()
        changes.writes.updateValue(nil, forKey: write.id)
        // The server may have trimmed or filled in a value, which is no conflict with the next edit.
        rebase(after: write, in: &changes) { change in
            guard write.action == .create || write.changes.contains(where: { $0.name == change.name }), let record
            else { return nil }
            return (try? JSONPath(parsing: change.path)).map { record[$0] ?? .null }
        }
        if write.action == .create, record == nil, !hasFound {
            // Nothing is known of the values that the server has filled in.
            for var edit in writes(to: write.label) where edit.action == .update {
                for (index, change) in edit.changes.enumerated()
                where (try? JSONPath(parsing: change.sentAt ?? change.path)).flatMap({ write.call.body?[$0] }) == nil {
                    edit.changes[index].isBlind = true
                    changes.writes[edit.id] = edit
                }
            }
        }
        guard write.isProvisional, let real else { return changes }
        changes.keys[write.key] = real
        for other in writes(needing: write.key) {
            var other = (changes.writes[other.id] ?? nil) ?? other
            try other.replace(write.key, with: real)
            changes.writes[other.id] = other
        }
        return changes
    }

    /// Gives the next edit of each field another base.
    private func rebase(after write: QueuedWrite, in changes: inout Changes, base: (QueuedWrite.Change) -> JSONValue?) {
        var seen: Set<String> = []
        for var later in writes(to: write.label) where later.serial > write.serial && later.action == .update {
            for (index, change) in later.changes.enumerated() where seen.insert(change.name).inserted {
                guard let value = base(change), value != change.base else { continue }
                later.changes[index].base = value
                changes.writes[later.id] = later
            }
        }
    }

    private func sorted(_ ids: some Sequence<String>) -> [QueuedWrite] {
        ids.map { (serial: writes[$0]?.serial ?? 0, id: $0) }.sorted { $0 < $1 }.compactMap { writes[$0.id] }
    }
}
