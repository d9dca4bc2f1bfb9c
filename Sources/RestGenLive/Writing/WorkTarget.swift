import RestGenRuntime

/// Where the records of one resource, in one scope, are read and written: by the store's outbox, or else at once.
@MainActor
struct WorkTarget<Model: RESTRecord> {
    /// That of the client's account.
    let store: LiveStore
    let client: RESTClient
    let routes: RESTResourceRoutes<Model>

    /// What tells its records from others of the same key: the placeholders of the path, and the server and account.
    var scope: RecordScope { RecordScope(placeholders: routes.scope, client: client.identity) }

    /// Nil if the write has been queued.
    func update(_ key: any RESTValue, from old: Model, to new: Model, by endpoint: RESTEndpoint) async throws -> Write
        .Fate?
    {
        guard let outbox = store.outbox else {
            return await Write(kind: .update, endpoint: endpoint).send(with: client)
        }
        try await outbox.queue(NewWrite(updating: key, from: old, to: new, by: endpoint, routes: routes), of: self)
        return nil
    }

    /// Nil if the write has been queued.
    func delete(_ key: any RESTValue, _ record: Model?) async throws -> Write.Fate? {
        guard let outbox = store.outbox else {
            return await Write(kind: .delete, endpoint: try routes.deleteEndpoint(key: key)).send(with: client)
        }
        try await outbox.queue(NewWrite(deleting: key, record, routes: routes), of: self)
        return nil
    }
}

extension WorkTarget where Model: RESTResource {
    init<Service: RESTResourceService>(_ service: Service, in store: LiveStore) where Service.Resource == Model {
        self.init(store: store.store(for: service.client), client: service.client, routes: service.restRoutes)
    }

    func name(_ key: Model.Key) -> RecordName {
        RecordName(type: ObjectIdentifier(Model.self), scope: scope, key: AnyHashable(key))
    }

    func get(_ key: Model.Key) async throws -> Model { try await client.value(routes.getEndpoint(key: key)) }

    /// The new record, with a provisional key if it has been queued. `fate` is told before the reply is read.
    func create(_ draft: any RESTDraft, fate tell: (Write.Fate) -> Void = { _ in }) async throws -> Model {
        if let outbox = store.outbox {
            let new = try NewWrite(creating: draft, routes: routes)
            try await outbox.queue(new, of: self)
            return try Model.restored(new.write.record) ?? Model(jsonValue: new.write.record)
        }
        let fate = await Write(kind: .create, endpoint: try routes.createEndpoint(draft: draft)).send(with: client)
        tell(fate)
        guard case .stored(let exchange, nil) = fate else { throw fate.error ?? CancellationError() }
        guard routes.canGet else { return try client.created(in: exchange) }
        return try await client.created(in: exchange) { @Sendable [routes] in try routes.getEndpoint(key: $0) }
    }
}

extension LiveStore {
    /// Makes a record, and gives its live object. With an outbox this returns once the write is on disk, and the record
    /// has a provisional key until the server has given it one.
    @discardableResult
    public func create<Service: RESTResourceService, Draft: RESTDraft>(_ service: Service, _ draft: Draft) async throws
        -> Live<Service.Resource>
    where Service.Resource: RESTResource, Draft.Resource == Service.Resource {
        let (target, started) = (WorkTarget(service, in: self), Moment.next())
        let record = try await target.create(draft)
        let object = object(service, record.restKey)
        if !object.hasContent, started > target.store.clearedAt, let id = object.recordID {
            target.store.resource(of: Service.Resource.self).takeRead(record, id: id, started: started)
        }
        return object
    }
}
