import RestGenRuntime

/// One copy of each record: an object holds what the server said, and shows it with the newest of each record inside.
extension LiveStore {
    func receive(_ related: Inclusions, at started: Moment) {
        guard !related.links.isEmpty || !related.embedded.isEmpty else { return }
        arrivals.age()
        var seen: [RecordAddress: AnyObject] = [:]
        func take<Model: RESTRecord>(_ copy: RecordCopy, as type: Model.Type) -> AnyObject {
            let address = RecordAddress(type, scope: copy.scope, key: copy.key.restText)
            if copy.isIncluded, let known = seen[address] { return known }
            let shared = resource(of: type).takeCopy(copy, started: started)
            arrivals.newer.records[ObjectIdentifier(shared)] = shared
            guard copy.isIncluded else { return shared }
            seen[address] = shared
            for inner in Embedding.copies(in: copy.json, of: type, recipe: nil) { _ = take(inner, as: inner.type) }
            return shared
        }
        holdingBackChanges {
            for link in related.links {
                let relation = IncludedRelation(
                    keys: link.members.map(\.key), started: started, kept: link.members.map { take($0, as: $0.type) })
                arrivals.newer.relations[link.owner, default: [:]][link.relation.name] = relation
                let owner = resources[link.owner.type]?.object(at: link.owner)
                owner?.included[link.relation.name] = relation
                owner?.relationsChanged()
            }
            for copy in related.embedded { _ = take(copy, as: copy.type) }
        }
    }

    /// The value with the newest of each record in it. `holder` is told when one of those changes.
    func refreshed<Value>(_ value: Value, for holder: LiveSource? = nil) -> Value {
        guard let whole = value as? any RESTValue, let type = Value.self as? any RESTValue.Type,
            Embedding.isPossible(in: type)
        else { return value }
        var kept: [AnyObject] = []
        func newest<Model: RESTResource>(_ copy: Model) -> (value: any RESTResource, source: JSONValue?)? {
            let shared = resource(of: Model.self).sharedRecord(copy.restKey, scope: [])
            kept.append(shared)
            if let holder { shared.holders[ObjectIdentifier(holder)] = holder }
            return shared.shown.map { ($0, shared.state.isPartial ? shared.state.copy?.json ?? [:] : nil) }
        }
        defer { holder?.embedded = kept }
        return Embedding.refreshed(whole) { newest($0) } as? Value ?? value
    }

    /// Runs changes, and then shows each value that embeds a changed record, and tells each list's observers, once.
    func holdingBackChanges<Value>(_ changes: () throws -> Value) rethrows -> Value {
        changeDepth += 1
        defer {
            while changeDepth == 1, !outdated.isEmpty {
                let holders = outdated.values
                outdated = [:]
                for holder in holders { holder.showAgain() }
            }
            changeDepth -= 1
            while changeDepth == 0, let list = unpublished.popFirst()?.value { list.publish() }
        }
        return try changes()
    }
}

extension ResourceState {
    func sharedRecord(_ key: any RESTValue, scope: [String]) -> SharedRecord<Model> {
        let id = RecordID(scope: scope, key: key.restText)
        if let known = shared[id] { return known }
        let record = SharedRecord(key: key, state: state(of: id))
        record.shown = objects[id]?.edited ?? overlaid(record.shown, id: id)
        shared[id] = record
        return record
    }

    /// Lays a copy over what is known of its record. It brings no record into a list.
    func takeCopy(_ copy: RecordCopy, started: Moment) -> SharedRecord<Model> {
        let (record, id) = (
            sharedRecord(copy.key, scope: copy.scope), RecordID(scope: copy.scope, key: copy.key.restText)
        )
        var state = state(of: id)
        let json = state.value == nil ? copy.json : Embedding.withoutEmptyLinks(copy.json, of: Model.self)
        let newer = state.copy.flatMap { $0.started > started ? $0.json : nil }
        guard state.stamp <= started, !state.isDeleted, newer == nil || state.isPartial,
            state.copy?.started != started || state.copy?.json != json || copy.isIncluded,
            let value = try? Model.restRead(json, over: state.value, key: copy.key, recipe: nil)
        else { return record }
        state.isPartial = !copy.isIncluded && (state.value == nil || state.isPartial)
        state.value = newer.flatMap { try? value.updated(with: $0) } ?? value
        if newer == nil {
            state.copy = (started, state.copy.flatMap { $0.started == started ? $0.json.laying(json) : nil } ?? json)
        }
        set(state, of: id, cause: .copy(confirms: copy.isIncluded))
        return record
    }

    /// Passes a record's new state, or edit, on to whatever embeds it.
    func share(_ id: RecordID, _ state: RecordState<Model>) {
        guard let record = shared[id] else { return }
        let (shown, isGone) = (
            objects[id]?.edited ?? overlaid(state.value, id: id), state.isDeleted && !record.state.isDeleted
        )
        let hasChanged = shown != record.shown || state.isPartial != record.state.isPartial
        record.state = state
        // Only the server knows what becomes of a value whose record is deleted. Until then it shows what it last did.
        if isGone { for holder in record.holders.all { holder.invalidateWithLists() } }
        guard hasChanged, shown != nil else { return }
        record.shown = shown
        for holder in record.holders.all { store.outdated[ObjectIdentifier(holder)] = holder }
        record.holders = WeakTable()
    }
}
