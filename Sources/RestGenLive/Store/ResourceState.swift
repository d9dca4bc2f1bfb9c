import RestGenRuntime

@MainActor
protocol AnyResourceState: AnyObject {
    var recordType: any RESTRecord.Type { get }
    /// Drops what it remembers of records that nothing holds, and gives its lists and objects.
    func emptied() -> [LiveSource]
    /// Invalidates what may depend on a deleted parent, or on any parent of that type if `key` is nil. Gives false if
    /// the resource does not belong to that type.
    func doubtChildren(of parent: any RESTRecord.Type, key: String?) -> Bool
    /// Any of its records may have changed.
    func doubtAll()
    func object(at address: RecordAddress) -> LiveSource?
    /// The model's name, by which queued writes go.
    var name: String { get }
    /// Every list and object.
    var sources: [LiveSource] { get }
    func showQueued(_ label: RecordLabel)
    func endCreate(_ write: QueuedWrite, key: JSONValue?, reply: JSONValue?)
    /// Gives the lists that name a provisional key the real one.
    func relink(_ provisional: String, to key: String)
}

/// The live objects and lists of one resource.
@MainActor
final class ResourceState<Model: RESTRecord>: AnyResourceState {
    /// Its objects and lists keep the store alive, and only they and the store use this.
    unowned let store: LiveStore
    var objects: WeakTable<RecordID, Live<Model>> = WeakTable()
    var recent: RecentStates<Model> = RecentStates()
    /// Apart from the writes, which one long list would push out.
    var recentReads: RecentStates<Model> = RecentStates()
    let feed: ChangeFeed<LiveChange<Model>> = ChangeFeed()
    /// The objects that show an edit which the server has yet to confirm.
    var editing: WeakTable<RecordID, Live<Model>> = WeakTable()
    private var lists: WeakTable<String, LiveList<Model>> = WeakTable()
    var shared: WeakTable<RecordID, SharedRecord<Model>> = WeakTable()
    let name: String = "\(Model.self)"
    /// The routes of each scope that the app has used.
    var knownRoutes: [[String]: RESTResourceRoutes<Model>] = [:]
    /// When one of its records was last written. What was included before may lack members.
    var writtenAt: Moment = .never
    /// What depends on all of its records without having listed them.
    var dependents: WeakTable<ObjectIdentifier, LiveSource> = WeakTable()

    init(store: LiveStore) { self.store = store }

    var recordType: any RESTRecord.Type { Model.self }

    func object(_ key: any RESTValue, routes: RESTResourceRoutes<Model>) -> Live<Model> {
        let (key, routes) = (realKey(key), real(routes))
        let id = RecordID(scope: routes.scope, key: key.restText)
        if let known = objects[id] { return known }
        let object = Live(store: store, origin: RecordOrigin(id: id, key: key, routes: routes))
        objects[id] = object
        object.included = store.arrivals.relations(of: RecordAddress(Model.self, scope: id.scope, key: id.key))
        if let state = shared[id]?.state, state.value != nil { object.take(state, confirms: !state.isPartial) }
        guard hasQueuedWrites else { return object }
        knownRoutes[routes.scope] = routes
        object.show()
        object.markQueued(isUnmade: isUnmade(id))
        return object
    }

    func list(_ endpoint: Result<RESTEndpoint, any Error>, rules: QueryRules<Model>, routes: RESTResourceRoutes<Model>)
        -> LiveList<Model>
    {
        var (endpoint, rules) = (endpoint, rules)
        let routes = real(routes)
        for text in (try? endpoint.get().texts) ?? [] {
            guard let real = store.outbox?.ledger.keys[text]?.scalarText else { continue }
            endpoint = endpoint.map { $0.replacing(text, with: real) }
            rules.replace(text, with: real)
        }
        if hasQueuedWrites { knownRoutes[routes.scope] = routes }
        let name = archiveKey(of: endpoint)
        if let known = lists[name] { return known }
        let list = LiveList(store: store, endpoint: endpoint, rules: rules, routes: routes, archiveKey: name)
        lists[name] = list
        return list
    }

    var sources: [LiveSource] { lists.all + objects.all }

    /// Whether any record shows a change that the server lacks, so that asking it would settle nothing.
    var hasEdits: Bool { hasQueuedWrites || !editing.all.isEmpty }

    func relink(_ provisional: String, to key: String) {
        for routes in knownRoutes.values.filter({ $0.scope.contains(provisional) }) {
            (knownRoutes[routes.scope], knownRoutes[real(routes).scope]) = (nil, real(routes))
        }
        for object in RESTResourceRoutes<Model>.unscoped == nil ? objects.all : [] {
            guard let old = object.origin as? RecordOrigin<Model>, old.id.scope.contains(provisional) else { continue }
            batch { for list in lists(in: old.id.scope) { list.remove(old.id) } }
            move(object, from: old.id, to: old.key, routes: real(old.routes))
        }
        for list in lists.all where (try? list.endpoint.get().texts.contains(provisional)) == true {
            list.endpoint = list.endpoint.map { $0.replacing(provisional, with: key) }
            list.rules.replace(provisional, with: key)
            list.routes = real(list.routes)
            list.archiveKey = archiveKey(of: list.endpoint)
            lists[list.archiveKey] = list
            list.refresh()
        }
    }

    private func archiveKey(of endpoint: Result<RESTEndpoint, any Error>) -> String {
        store.archiveKey("list", Model.self, [(try? endpoint.get().identity) ?? ""])
    }

    /// What the cache files its records of one scope under.
    func archiveGroup(_ scope: [String]) -> String { store.archiveKey("records", Model.self, scope) }

    func object(at address: RecordAddress) -> LiveSource? { objects[RecordID(scope: address.scope, key: address.key)] }

    func noteWrite() {
        writtenAt = .next()
        for dependent in dependents.all { dependent.relationsChanged() }
    }

    func doubtAll() {
        noteWrite()
        for list in lists.all { list.refresh() }
        for object in objects.all { object.invalidate() }
    }

    /// The lists of a scope, or of every scope.
    func lists(in scope: [String]?) -> [LiveList<Model>] {
        lists.all.filter { scope == nil || $0.routes.scope == scope }
    }

    /// Runs changes, and then tells the observers of each list once.
    func batch<Value>(_ changes: () throws -> Value) rethrows -> Value {
        try store.holdingBackChanges {
            defer { for list in lists.all where list.hasNews { store.unpublished[ObjectIdentifier(list)] = list } }
            return try changes()
        }
    }

    func archiveKey(of id: RecordID) -> String { store.archiveKey("record", Model.self, id.scope + [id.key]) }

    func emptied() -> [LiveSource] {
        (recent, recentReads) = (RecentStates(), RecentStates())
        shared = WeakTable()
        return sources
    }

    func doubtChildren(of parent: any RESTRecord.Type, key: String?) -> Bool {
        guard Model.restRecord.parents.contains(where: { $0.type == parent }) else { return false }
        func isChild(_ record: Model?) -> Bool {
            Model.restParents(of: record).contains { $0.type == parent && (key == nil || $0.key.restText == key) }
        }
        noteWrite()
        for list in lists.all where list.hasMore || list.members.values.contains(where: isChild) {
            list.refresh()
        }
        for object in objects.all where isChild(object.state.value) { object.invalidate() }
        return true
    }
}
