import RestGenRuntime

extension UnitOfWork {
    /// Saves the fields that differ from `original`, which by default is the record as this work or its store last
    /// saw it. A record that is to be deleted stays so.
    public func update<Model: RESTResource & RESTRouted>(_ edited: Model, from original: Model? = nil) {
        update(edited, from: original, at: target(Model.self))
    }

    /// The same through a resource's client.
    public func update<Service: RESTResourceService>(
        _ edited: Service.Resource, from original: Service.Resource? = nil, in service: Service
    ) where Service.Resource: RESTResource {
        update(edited, from: original, at: WorkTarget(service, in: store))
    }

    /// Saves what `edit` changes. It is given the record with the edits that are pending.
    public func update<Model: RESTResource & RESTRouted>(_ record: Model, edit: (inout Model) throws -> Void) rethrows {
        try amend(record, from: record, at: target(Model.self)) { try edit(&$0.edited) }
    }

    /// The same through a resource's client.
    public func update<Service: RESTResourceService>(
        _ record: Service.Resource, in service: Service, edit: (inout Service.Resource) throws -> Void
    ) rethrows where Service.Resource: RESTResource {
        try amend(record, from: record, at: WorkTarget(service, in: store)) { try edit(&$0.edited) }
    }

    /// Edits a record once an insert is saved, to move it to a new parent.
    public func update<Model: RESTResource & RESTRouted, Parent: RESTResource>(
        _ record: Model, after parent: PendingRecord<Parent>, edit: @escaping @MainActor (inout Model, Parent) -> Void
    ) {
        amend(record, from: record, at: target(Model.self)) { $0.edit(after: parent, edit) }
    }

    /// The same through a resource's client.
    public func update<Service: RESTResourceService, Parent: RESTResource>(
        _ record: Service.Resource, in service: Service, after parent: PendingRecord<Parent>,
        edit: @escaping @MainActor (inout Service.Resource, Parent) -> Void
    ) where Service.Resource: RESTResource {
        amend(record, from: record, at: WorkTarget(service, in: store)) { $0.edit(after: parent, edit) }
    }

    /// Deletes a record at the next save, and drops its pending update.
    public func delete<Model: RESTResource & RESTRouted>(_ record: Model) { delete(record, at: target(Model.self)) }

    /// The same through a resource's client.
    public func delete<Service: RESTResourceService>(_ record: Service.Resource, in service: Service)
    where Service.Resource: RESTResource {
        delete(record, at: WorkTarget(service, in: store))
    }

    /// Discards an insert that has not been sent, and otherwise deletes the record that it makes.
    public func delete<Model: RESTResource>(_ insert: PendingRecord<Model>) {
        guard insert.state != .pending, insert.state != .discarded else { return discard(insert) }
        discardFollowers(of: insert)
        if let record = insert.record { return delete(record, at: insert.insertion.target) }
        let deletion = Deletion(insert.insertion.target, after: [insert]) { try insert.savedRecord() }
        _ = add { PendingChange(.delete, of: Model.self, serial: $0, operation: deletion) }
    }

    private func delete<Model: RESTResource>(_ record: Model, at target: WorkTarget<Model>) {
        var stored = record
        if let earlier = changesByRecord[target.name(record.restKey)] {
            guard let amendment = earlier.operation as? Amendment<Model> else { return }
            // The order of deletes goes by the parents that the record has on the server.
            stored = amendment.original ?? record
            drop(earlier)
        }
        let deletion = Deletion(target) { [stored] in stored }
        add { PendingChange(.delete, of: Model.self, serial: $0, operation: deletion) }.value = record
    }

    private func update<Model: RESTResource>(_ edited: Model, from original: Model?, at target: WorkTarget<Model>) {
        store.settle()
        let key = edited.restKey
        let base =
            original ?? snapshots[target.name(key)] as? Model
            ?? target.store.known(Model.self, scope: target.routes.scope, key: key)
        amend(base ?? edited, from: base, at: target) { amendment in
            amendment.edited = original.map { amendment.edited.merging(edited, from: $0) } ?? edited
        }
    }

    private func amend<Model: RESTResource>(
        _ record: Model, from original: Model?, at target: WorkTarget<Model>, edit: (Amendment<Model>) throws -> Void
    ) rethrows {
        let earlier = changesByRecord[target.name(record.restKey)]
        guard earlier?.kind != .delete else { return }
        let amendment = earlier?.operation as? Amendment<Model> ?? Amendment(target, original: original, edited: record)
        let before = amendment.edited
        do {
            try edit(amendment)
        } catch {
            amendment.edited = before
            throw error
        }
        if amendment.changesNothing, earlier?.state != .saving {
            if let earlier { drop(earlier) }
        } else {
            let change = earlier ?? add { PendingChange(.update, of: Model.self, serial: $0, operation: amendment) }
            change.value = amendment.edited
        }
    }
}
