import RestGenRuntime

/// How replies change records: in place, and never from newer to older.
extension ResourceState {
    func receive(_ delivery: Delivery) {
        if delivery.kind != .read { noteWrite() }
        batch {
            guard let scope = delivery.scope else { return doubt(delivery, id: nil) }
            let addressed = delivery.key.map { RecordID(scope: scope, key: $0.restText) }
            guard !delivery.isUncertain else { return doubt(delivery, id: addressed) }
            switch delivery.kind {
            case .read:
                for json in delivery.records {
                    guard let key = Model.restKey(in: json, recipe: delivery.recipe) ?? delivery.key else { continue }
                    let id = RecordID(scope: scope, key: key.restText)
                    if let value = try? merged(
                        json, id: id, key: key, isWhole: delivery.isWhole, recipe: delivery.recipe)
                    {
                        takeRead(value, id: id, started: delivery.started)
                    }
                }
            case .delete:
                guard let addressed else { return doubt(delivery, id: nil) }
                takeDeletion(of: addressed, delivery)
                store.parentWasDeleted(Model.self, key: addressed.key)
            case .create, .update:
                takeWrite(delivery, scope: scope, addressed: addressed)
            }
        }
    }

    /// A reply's record, read over what is held of it.
    func merged(_ json: JSONValue, id: RecordID, key: any RESTValue, isWhole: Bool = false, recipe: AnyRecipe?) throws
        -> Model
    {
        try Model.restRead(json, over: state(of: id).value, isWhole: isWhole, key: key, recipe: recipe)
    }

    /// Takes a value that a read brought, unless something newer is known.
    func takeRead(_ value: Model, id: RecordID, started: Moment) {
        var state = state(of: id)
        guard state.stamp < started else {
            // The read began during a write, so either may be the newer.
            if state.writeStarted < started, started < state.writeEnded, !state.isDeleted { objects[id]?.refresh() }
            if let object = objects[id], object.state.stamp < state.stamp { set(state, of: id, cause: .read(started)) }
            return
        }
        // A newer reply about this record may have come, and have been forgotten.
        let mayBeOld = state.stamp == .never && started < max(recent.horizon, recentReads.horizon)
        guard !mayBeOld || objects[id] != nil else { return }
        state.copy = state.copy.flatMap { $0.started > started ? $0 : nil }
        state.value =
            state.copy.flatMap { try? value.updated(with: Embedding.withoutEmptyLinks($0.json, of: Model.self)) }
            ?? value
        (state.stamp, state.isDeleted, state.isPartial) = (started, false, false)
        set(state, of: id, cause: .read(started), isCached: !mayBeOld)
        recentReads.note(state, of: id)
    }

    /// The server has said that a record does not exist. It keeps its last value, as after any failed load.
    func takeAbsence(of id: RecordID, started: Moment) {
        var state = state(of: id)
        guard state.stamp < started else { return }
        (state.stamp, state.isDeleted) = (started, true)
        set(state, of: id, cause: .read(started))
    }

    /// The newest that is known of a record.
    func state(of id: RecordID) -> RecordState<Model> {
        let held = objects[id]?.state ?? RecordState()
        return [shared[id]?.state, recent[id], recentReads[id]].reduce(held) {
            $1?.isNewer(than: $0) == true ? $1 ?? $0 : $0
        }
    }

    private func takeWrite(_ delivery: Delivery, scope: [String], addressed: RecordID?) {
        var hasReachedAddressed = false
        for json in delivery.records {
            guard let key = Model.restKey(in: json, recipe: delivery.recipe) ?? delivery.key else { continue }
            let id = RecordID(scope: scope, key: key.restText)
            // A patch that brings back another key has renamed its record.
            let isRenamed = addressed != nil && addressed != id && delivery.patch != nil
            let source = isRenamed ? addressed ?? id : id
            // The patch goes first, since a reply may leave out what it has cleared.
            let base = heldValue(of: source).map { patched($0, source == addressed ? delivery.patch : nil) }
            guard
                let value = try? Model.restRead(
                    json, over: base, isWhole: delivery.isWhole, key: key, recipe: delivery.recipe)
            else {
                doubt(delivery, id: id)
                continue
            }
            if isRenamed { takeDeletion(of: source, delivery) }
            takeWritten(value, id: id, delivery)
            hasReachedAddressed = hasReachedAddressed || source == addressed
        }
        guard delivery.records.isEmpty || (addressed != nil && !hasReachedAddressed) else { return }
        if let addressed, let old = heldValue(of: addressed), delivery.patch != nil {
            takeWritten(
                patched(old, delivery.patch), id: addressed, delivery, isPartial: state(of: addressed).isPartial)
        }
        doubt(delivery, id: addressed)
    }

    private func heldValue(of id: RecordID) -> Model? { objects[id]?.state.value ?? shared[id]?.state.value }

    private func takeWritten(_ value: Model, id: RecordID, _ delivery: Delivery, isPartial: Bool = false) {
        let old = state(of: id)
        // Another reply came while this call was on its way, so which of them the server dealt with last is not known.
        let isContested = old.stamp > delivery.started
        if !isContested || (old.writeStarted < delivery.started && !old.isDeleted) {
            let state = RecordState(
                value: value, stamp: delivery.finished, writeStarted: delivery.started, writeEnded: delivery.finished,
                isPartial: isPartial)
            set(state, of: id, cause: delivery.kind == .create ? .create : .write)
            recent.note(state, of: id)
        }
        if isContested, !old.isDeleted { doubt(delivery, id: id) }
    }

    private func takeDeletion(of id: RecordID, _ delivery: Delivery) {
        let state = RecordState<Model>(stamp: delivery.finished, writeStarted: delivery.started, isDeleted: true)
        set(state, of: id, cause: .write)
        recent.note(state, of: id)
    }

    /// Reloads what a write may have changed in a way that its reply does not show.
    private func doubt(_ delivery: Delivery, id: RecordID?) {
        guard delivery.kind != .read else { return }
        if let id {
            objects[id]?.refresh()
            if objects[id] == nil, delivery.records.isEmpty, delivery.patch == nil || delivery.isUncertain {
                for holder in shared[id]?.holders.all ?? [] { holder.invalidateWithLists() }
            }
            store.archive?.write(nil, for: archiveKey(of: id))
        }
        for list in lists(in: delivery.scope) { list.refresh() }
    }

    private func patched(_ value: Model, _ patch: JSONValue?) -> Model {
        patch.flatMap { try? value.updated(with: $0) } ?? value
    }

    func set(_ state: RecordState<Model>, of id: RecordID, cause: ListCause, isCached: Bool = true) {
        let (object, old) = (objects[id], self.state(of: id))
        let shownBefore = object?.listed
        func follow() {
            for list in lists(in: id.scope) { list.follow(id, from: shownBefore, state: state, cause: cause) }
        }
        batch {
            if let object {
                object.take(state, confirms: cause != .copy(confirms: false) && !state.isPartial, then: follow)
            } else {
                follow()
            }
            share(id, state)
        }
        let hasChanged = state.isDeleted != old.isDeleted || state.value != old.value
        // An unchanged value is written too, so that the cache knows it to be current.
        // A deleted record leaves a mark, by which a cached list tells it from a member that has been lost.
        if isCached, !state.isPartial {
            store.archive?.write(
                state.isDeleted ? false : state.value.flatMap(WireCoding.storable), for: archiveKey(of: id),
                group: archiveGroup(id.scope))
        }
        guard hasChanged, let record = state.value ?? old.value else { return }
        feed.send(state.isDeleted ? .deleted(record) : .changed(record))
        store.feed.send(state.isDeleted ? .deleted(record) : .changed(record))
    }
}
