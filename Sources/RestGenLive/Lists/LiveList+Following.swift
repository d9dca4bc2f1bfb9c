import RestGenRuntime

/// Why a record has changed.
enum ListCause: Equatable {
    case read(Moment)
    case create
    case write
    /// It came inside or beside another reply. If that `confirms` it, it is all of the record.
    case copy(confirms: Bool)
    /// An optimistic edit has been shown or taken back.
    case edit
}

extension LiveList {
    /// Brings the list into line with one record. `old` is what its object showed before, if it has one.
    func follow(_ id: RecordID, from old: Model?, state: RecordState<Model>, cause: ListCause) {
        let object = resource.objects[id]
        let new = object.map(\.listed) ?? (state.isDeleted ? nil : state.value)
        let isWrite = cause == .create || cause == .write
        // An edit is shown in a likely place, and the server is asked once it has the edit too.
        defer {
            if isWrite ? !isDecidable || isGuessing : cause != .edit && isGuessing && !resource.hasEdits {
                ask()
            }
        }
        if let object, members.contains(id) { return followMember(object) }
        if case .copy = cause { return }
        guard let loadedFrom else {
            // What shows until the server has answered has the queued writes too.
            guard hasContent, cause == .edit || cause == .create, store.outbox != nil, let object, let new, isDecidable,
                rules.matches(new)
            else { return }
            return insert(object, value: new)
        }
        // A record on a later page cannot be seen to come or go, so the next page may start elsewhere.
        if isWrite, hasMore, cause != .create { isShifted = true }
        guard let new, isDecidable, rules.matches(new) else { return }
        if case .read(let started) = cause, started < loadedFrom || old == new { return }
        // A record that only this device has would be on no later page, so it shows unless the sort puts it there.
        if hasMore, !resource.isUnmade(id) || boundary.map({ rules.precedes($0, new) }) == true {
            if !order.isSure(boundary, before: new), !order.isSure(new, before: boundary) {
                if isWrite { isGuessing = true }
                return
            }
            if order.precedes(boundary, new) {
                if cause == .create {
                    (serverTotal, hasNewMembers) = (serverTotal.map { $0 + 1 }, hasNewMembers || serverTotal != nil)
                }
                return
            }
        }
        // Nothing here says why the server left it out: it may be new, or hidden by a rule that the schema lacks.
        if cause != .create, cause != .edit, !hasMore, old.map(rules.matches) ?? (!isWrite || !rules.isFiltered) {
            isGuessing = true
            return
        }
        let member = object ?? resource.object(new.restAnyKey, routes: routes)
        if object == nil { member.take(state) }
        insert(member, value: member.listed ?? new)
        if cause != .write { serverTotal = serverTotal.map { $0 + 1 } }
    }

    /// Applies what has happened since a load began, which its reply could not show.
    func catchUp(since started: Moment, served: [Live<Model>], former: [Live<Model>]) {
        let resource = resource
        for member in served { followMember(member) }
        let written = resource.recent.since(started).map(\.key)
        let queued = resource.queuedObjects(routes: routes)
        defer { withExtendedLifetime(queued) {} }
        let newer = (former.filter { $0.state.stamp > started } + resource.editing.all + queued).compactMap(\.recordID)
        for id in written + newer where id.scope == routes.scope && !members.contains(id) {
            follow(id, from: nil, state: resource.state(of: id), cause: .edit)
        }
        if !written.isEmpty { isShifted = true }
        if isGuessing, !resource.hasEdits { ask() }
    }

    /// Shows a member anew, since a record inside it has changed.
    func showAgain(_ member: Live<Model>) {
        guard member.recordID.map(members.contains) == true, let index = members.index(of: member),
            let value = member.listed
        else { return }
        members.update(value, at: index)
        hasNewValues = true
    }

    /// Takes a record out, which is about to come back under another key or is gone.
    func remove(_ id: RecordID) {
        guard members.contains(id), let index = resource.objects[id].flatMap({ members.index(of: $0) }) else { return }
        members.remove(at: index)
        (hasNewMembers, serverTotal) = (true, serverTotal.map { max(0, $0 - 1) })
        store.unpublished[ObjectIdentifier(self)] = self
    }

    private func ask() {
        isGuessing = false
        refresh()
    }

    private func followMember(_ member: Live<Model>) {
        guard let index = members.index(of: member), members.values[index] != member.listed else { return }
        let (old, new) = (members.values[index], member.listed)
        hasNewValues = true
        // A record inside it has changed, which moves nothing.
        if let new, Embedding.isPossible(in: Model.self), store.refreshed(old) == new {
            return members.update(new, at: index)
        }
        // The server put it here, so it leaves only when a change takes it out of the filter.
        let staying = new.flatMap { rules.matches($0) || !rules.matches(old) ? $0 : nil }
        if let staying, !order.precedes(old, staying), !order.precedes(staying, old) {
            if order.isUnknown && members.count > 1 || order.hasRival(members.value(at: index - 1), before: staying)
                || order.hasRival(staying, before: members.value(at: index + 1))
            {
                isGuessing = true
            }
            return members.update(staying, at: index)
        }
        members.remove(at: index)
        (hasNewMembers, isShifted) = (true, true)
        if let staying {
            if !hasMore || !order.precedes(boundary, staying) {
                insert(member, value: staying)
            } else if !order.isSure(boundary, before: staying) {
                isGuessing = true
            }
        } else {
            serverTotal = serverTotal.map { max(0, $0 - 1) }
        }
    }

    private func insert(_ member: Live<Model>, value: Model) {
        let place = members.place(for: value, in: order)
        if !order.isSure(members.value(at: place - 1), before: value)
            || !order.isSure(value, before: members.value(at: place))
        {
            isGuessing = true
        }
        members.insert(member, value: value, at: place)
        (hasNewMembers, isShifted) = (true, true)
    }
}
