import RestGenRuntime

extension UnitOfWork {
    /// Creates a record at the next save.
    @discardableResult
    public func insert<Draft: RESTDraft>(_ draft: Draft) -> PendingRecord<Draft.Resource>
    where Draft.Resource: RESTResource & RESTRouted {
        insert(into: target(Draft.Resource.self)) { $0.set(draft) }
    }

    /// The same through a resource's client, which a path with placeholders needs.
    @discardableResult
    public func insert<Draft: RESTDraft, Service: RESTResourceService>(
        _ draft: Draft, in service: Service
    ) -> PendingRecord<Draft.Resource> where Draft.Resource: RESTResource, Service.Resource == Draft.Resource {
        insert(into: WorkTarget(service, in: store)) { $0.set(draft) }
    }

    /// Creates a record once its parents are saved. `draft` is given their records, at each attempt.
    @discardableResult
    public func insert<each Parent: RESTResource, Draft: RESTDraft>(
        after parents: repeat PendingRecord<each Parent>,
        draft: @escaping @MainActor (repeat each Parent) throws -> Draft
    ) -> PendingRecord<Draft.Resource> where Draft.Resource: RESTResource & RESTRouted {
        var inserts: [PendingChange] = []
        for parent in repeat each parents { inserts.append(parent) }
        let make: @MainActor () throws -> any RESTDraft = { try draft(repeat (each parents).savedRecord()) }
        return insert(into: target(Draft.Resource.self)) { $0.set(after: inserts, make) }
    }

    /// The same through a resource's client.
    @discardableResult
    public func insert<each Parent: RESTResource, Draft: RESTDraft, Service: RESTResourceService>(
        in service: Service, after parents: repeat PendingRecord<each Parent>,
        draft: @escaping @MainActor (repeat each Parent) throws -> Draft
    ) -> PendingRecord<Draft.Resource> where Draft.Resource: RESTResource, Service.Resource == Draft.Resource {
        var inserts: [PendingChange] = []
        for parent in repeat each parents { inserts.append(parent) }
        let make: @MainActor () throws -> any RESTDraft = { try draft(repeat (each parents).savedRecord()) }
        return insert(into: WorkTarget(service, in: store)) { $0.set(after: inserts, make) }
    }

    /// Gives a pending insert another draft, say after the server refused the first. False if it is too late.
    @discardableResult
    public func replace<Draft: RESTDraft>(_ insert: PendingRecord<Draft.Resource>, with draft: Draft) -> Bool
    where Draft.Resource: RESTResource {
        guard holds(insert), insert.state == .pending else { return false }
        insert.insertion.set(draft)
        insert.error = nil
        return true
    }

    /// Lets the next save send an uncertain insert again, once you know that the server lacks it.
    public func retry(_ insert: PendingChange) {
        if holds(insert), insert.state == .uncertain { insert.state = .pending }
    }

    /// Takes a record that you found on the server for the result of an insert, which is then saved.
    public func resolve<Model: RESTResource>(_ insert: PendingRecord<Model>, as record: Model) {
        guard holds(insert), insert.state != .saving else { return }
        (insert.value, insert.state, insert.error) = (record, .saved, nil)
        noteSaved(insert)
    }

    private func insert<Model: RESTResource>(
        into target: WorkTarget<Model>, setUp: (Insertion<Model>) -> Void
    ) -> PendingRecord<Model> {
        let insertion = Insertion(target)
        setUp(insertion)
        return add { PendingRecord(insertion, serial: $0) }
    }
}
