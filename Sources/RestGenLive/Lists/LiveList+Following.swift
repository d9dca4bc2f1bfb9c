import RestGenRuntime

/// Why a record has changed.
enum ListCause: Equatable {
    case read(Moment)
    case create
    case write
    /// An optimistic edit has been shown or taken back.
    case edit
}

extension LiveList {
    /// Brings the list into line with one record. `old` is what its object showed before, if it has one.
    func follow(_ id: RecordID, from old: Model?, state: RecordState<Model>, cause: ListCause) {
        let object = shelf.objects[id]
        let new = object.map(\.listed) ?? (state.isDeleted ? nil : state.value)
        let isWrite = cause == .create || cause == .write
        if isWrite, !rules.isDecidable, new != nil { refresh() }
        guard !ids.contains(id) else { return followMember(id, from: old, to: new) }
        guard let loadedFrom else { return }
        // A record on a later page cannot be seen to come or go, so the next page may start elsewhere.
        if isWrite, hasMore, cause != .create { isShifted = true }
        guard let new, rules.isDecidable, rules.matches(new) else { return }
        if case .read(let started) = cause, started < loadedFrom || (hasMore && old == new) { return }
        if hasMore {
            guard order.canPlace(new) else { return isWrite ? refresh() : () }
            if order.precedes(boundary, new) {
                if cause == .create {
                    (serverTotal, hasNewMembers) = (serverTotal.map { $0 + 1 }, hasNewMembers || serverTotal != nil)
                }
                return
            }
        }
        let member = object ?? shelf.object(new.restAnyKey, routes: routes)
        if object == nil { member.take(state) }
        ids.insert(id)
        insert(member)
        if cause != .write { serverTotal = serverTotal.map { $0 + 1 } }
    }

    /// Applies what has happened since a load began, which its reply could not show.
    func catchUp(since started: Moment, served: [Model]) {
        let shelf = shelf
        let servedByID = Dictionary(served.map { (RecordID(scope: routes.scope, key: $0.restAnyKey.restText), $0) }) {
            first, _ in first
        }
        for (id, value) in servedByID where shelf.objects[id]?.listed != value {
            followMember(id, from: value, to: shelf.objects[id]?.listed)
        }
        let written = shelf.recent.since(started).map(\.key)
        for id in written + shelf.editing.all.compactMap(\.recordID) where id.scope == routes.scope && !ids.contains(id)
        {
            follow(id, from: nil, state: shelf.state(of: id), cause: .edit)
        }
        if !written.isEmpty { isShifted = true }
    }

    private func followMember(_ id: RecordID, from old: Model?, to new: Model?) {
        guard old != new, let member = shelf.objects[id] else { return }
        hasNewValues = true
        // The server put it here, so it leaves only when a change takes it out of the filter.
        let stays = new.map { new in rules.matches(new) || old.map(rules.matches) == false } ?? false
        let moves = order.precedes(old, new) || order.precedes(new, old)
        guard !stays || moves else { return }
        members.removeAll { $0 === member }
        (hasNewMembers, isShifted) = (true, true)
        if stays, !hasMore || !order.precedes(boundary, new) { return insert(member) }
        ids.remove(id)
        if !stays { serverTotal = serverTotal.map { max(0, $0 - 1) } }
    }

    /// After every member that it does not precede.
    private func insert(_ member: Live<Model>) {
        var (low, high) = (0, members.count)
        while low < high {
            let middle = (low + high) / 2
            if order.precedes(member.snapshot, members[middle].snapshot) { high = middle } else { low = middle + 1 }
        }
        members.insert(member, at: low)
        (hasNewMembers, isShifted) = (true, true)
    }
}
