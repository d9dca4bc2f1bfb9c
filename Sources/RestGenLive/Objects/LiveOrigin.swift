import Foundation
import RestGenRuntime

/// Where a live object's value comes from.
@MainActor
protocol LiveOrigin<Value> {
    associatedtype Value: Equatable & Sendable

    func fetch(into object: Live<Value>) async throws
    /// Nil if its value is not cached.
    func archiveKey(in store: LiveStore) -> String?
    /// Nil if the cached JSON is no longer such a value.
    func restored(_ json: JSONValue) -> Value?
    /// The value as its queued writes leave it.
    func overlaid(_ value: Value?, in store: LiveStore) -> Value?
    /// The kind of the last create or delete that is queued for it.
    func queued(in store: LiveStore) -> OutboxEntry.Kind?
    func hasQueuedWrites(in store: LiveStore) -> Bool
    func showAgain(_ object: Live<Value>)
    func invalidate(_ object: Live<Value>)
}

extension LiveOrigin {
    func overlaid(_ value: Value?, in store: LiveStore) -> Value? { value }

    func queued(in store: LiveStore) -> OutboxEntry.Kind? { nil }

    func hasQueuedWrites(in store: LiveStore) -> Bool { false }

    func showAgain(_ object: Live<Value>) { object.show() }

    func invalidate(_ object: Live<Value>) { object.invalidate() }
}

/// A record of a resource, by its key.
struct RecordOrigin<Value: RESTRecord>: LiveOrigin {
    let id: RecordID
    let key: any RESTValue
    let routes: RESTResourceRoutes<Value>

    func fetch(into object: Live<Value>) async throws {
        let (store, started) = (object.store, Moment.next())
        let resource = store.resource(of: Value.self)
        guard !resource.isUnmade(id) else { return }
        let endpoint = try routes.getEndpoint(key: key)
        do {
            if object.isRelated, !object.isLoaded, Value.restRecord.batch != nil {
                let record = try await store.client.sharedRecord(key, by: routes)
                try store.admit(started)
                return resource.takeRead(record, id: id, started: started)
            }
            let json = try await object.revalidatingClient().json(endpoint)
            try store.admit(started)
            resource.takeRead(
                try resource.merged(json, id: id, key: key, isWhole: true, recipe: endpoint.replyRecipe), id: id,
                started: started)
        } catch let error as RESTError where error.isAbsence {
            store.settle()
            if object.hasContent, started > store.clearedAt { resource.takeAbsence(of: id, started: started) }
            throw error
        }
    }

    func archiveKey(in store: LiveStore) -> String? { store.resource(of: Value.self).archiveKey(of: id) }

    func restored(_ json: JSONValue) -> Value? { try? Value(jsonValue: json) }

    func hasQueuedWrites(in store: LiveStore) -> Bool { !store.resource(of: Value.self).queuedWrites(to: id).isEmpty }

    func overlaid(_ value: Value?, in store: LiveStore) -> Value? {
        store.outbox == nil ? value : store.resource(of: Value.self).overlaid(value, id: id)
    }

    func queued(in store: LiveStore) -> OutboxEntry.Kind? {
        guard store.outbox != nil else { return nil }
        return store.resource(of: Value.self).queuedWrites(to: id).last {
            $0.action == .create || $0.action == .delete && $0.standing != .refused
        }?.action
    }

    func showAgain(_ object: Live<Value>) {
        let resource = object.store.resource(of: Value.self)
        resource.batch { object.show { for list in resource.lists(in: id.scope) { list.showAgain(object) } } }
        guard let value = object.state.value, !object.state.isPartial, !object.state.isDeleted,
            object.state.stamp != .never
        else { return }
        object.store.archive?.write(
            WireCoding.storable(object.store.refreshed(value)), for: resource.archiveKey(of: id),
            group: resource.archiveGroup(id.scope))
    }

    func invalidate(_ object: Live<Value>) {
        let lists = object.store.resource(of: Value.self).lists(in: id.scope).filter { $0.members.contains(id) }
        for list in lists where !list.isStale { list.invalidate() }
        if lists.isEmpty || !lists.contains(where: \.isBusy) { object.invalidate() }
    }
}

/// An origin that a write to its own path, or to one below it, makes stale.
@MainActor
protocol RouteAddress {
    var endpoint: RESTEndpoint { get }
}

extension RouteAddress {
    func covers(_ path: String) -> Bool {
        func segments(_ path: String) -> [Substring] {
            (path.hasSuffix(".json") ? path.dropLast(5) : path[...]).split(separator: "/")
        }
        // One that is itself a POST would reload for ever.
        return endpoint.method == .get && segments(path).starts(with: segments(endpoint.path))
    }
}

/// The reply of any route.
struct RouteOrigin<Value: Decodable & Equatable & Sendable>: LiveOrigin, RouteAddress {
    let endpoint: RESTEndpoint
    let plugins: [any RESTPlugin]
    let archiveKey: String?

    func fetch(into object: Live<Value>) async throws {
        let started = Moment.next()
        let json = try await object.revalidatingClient(plugins).json(endpoint)
        try object.store.admit(started)
        let value = try read(json, over: object.state.value)
        if let type = Value.self as? any RESTValue.Type {
            object.store.receive(
                Inclusions(embedded: Embedding.copies(in: json, of: type, recipe: endpoint.replyRecipe)), at: started)
        }
        if let record = value as? any RESTRecord, follow(record, with: object, started: started) { return }
        object.take(RecordState(value: value, stamp: started))
        if let archiveKey {
            object.store.archive?.write(
                (value as? any RESTValue).map { WireCoding.storable($0) } ?? json, for: archiveKey)
        }
    }

    func archiveKey(in store: LiveStore) -> String? { archiveKey }

    func restored(_ json: JSONValue) -> Value? {
        guard let type = Value.self as? any RESTValue.Type else {
            return try? JSONDecoder().decode(Value.self, from: json.jsonData())
        }
        return try? type.init(jsonValue: json) as? Value
    }

    private func read(_ json: JSONValue, over old: Value?) throws -> Value {
        guard let type = Value.self as? any RESTValue.Type,
            let value = try WireCoding.decode(
                type, from: json, over: old as? any RESTValue,
                isWhole: endpoint.readsWholeRecord || !(old is any RESTRecord), recipe: endpoint.replyRecipe) as? Value
        else { return try JSONDecoder().decode(Value.self, from: json.jsonData()) }
        return value
    }

    /// If the reply is a record of a resource, stores it as that record, and makes the object mirror it.
    private func follow<Model: RESTRecord>(_ record: Model, with object: Live<Value>, started: Moment) -> Bool {
        guard let scope = endpoint.scope(of: Model.self) else { return false }
        let routes = RESTResourceRoutes<Model>.unscoped
        let resource = object.store.resource(of: Model.self)
        let id = RecordID(scope: scope, key: record.restAnyKey.restText)
        guard let canonical = resource.objects[id] ?? routes.map({ resource.object(record.restAnyKey, routes: $0) })
        else {
            return false
        }
        resource.takeRead(record, id: id, started: started)
        let key = archiveKey
        let token = LiveToken(owner: nil, sources: [canonical]) { [weak object, unowned canonical] in
            object?.take(
                RecordState(value: canonical.snapshot as? Value, stamp: .next(), isDeleted: canonical.state.isDeleted))
            if let key { canonical.store.archive?.write(canonical.state.value.flatMap(WireCoding.storable), for: key) }
        }
        object.held["record"] = token
        token.fire()
        return true
    }
}

extension RESTResourceRoutes {
    /// Nil if the resource's path has placeholders.
    static var unscoped: Self? { (Resource.self as? any RESTRouted.Type)?.erasedRoutes as? Self }
}

extension RESTRouted {
    fileprivate static var erasedRoutes: Any { restRoutes }
}
