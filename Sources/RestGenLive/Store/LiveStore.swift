import Foundation
@_exported import RestGenRuntime
@_exported import RestGenStore

/// Keeps one live object for each record that is in use, and brings whatever passes through its client to them.
@MainActor
public final class LiveStore {
    /// Its calls reach the store, as do those of every copy of it that has the same server and account.
    public nonisolated let client: RESTClient
    /// Where its writes wait. Without one they are sent at once.
    public let outbox: Outbox?
    let clock: any Clock<Duration>
    /// The time since the store was made.
    let elapsed: () -> Duration
    let archive: AccountCache?
    /// Replies to calls that began before this are ignored.
    private(set) var clearedAt: Moment = .never
    let feed: ChangeFeed<LiveChange<any RESTRecord>> = ChangeFeed()
    private(set) var resources: [ObjectIdentifier: any AnyResourceState] = [:]
    /// The live members of relations.
    var views: WeakTable<ObjectIdentifier, LiveSource> = WeakTable()
    var arrivals: Arrivals = Arrivals()
    /// What is held back until the changes under way have ended: values that embed a changed record, and changed lists.
    var outdated: [ObjectIdentifier: LiveSource] = [:]
    var unpublished: [ObjectIdentifier: LiveSource] = [:]
    var changeDepth: Int = 0
    private var routeObjects: WeakTable<String, LiveSource> = WeakTable()
    /// The stores of the other accounts and servers that it has been asked about.
    private var others: WeakTable<ClientIdentity, LiveStore> = WeakTable()
    private var listening: Task<Void, Never>?
    private let identity: ClientIdentity
    private var accountChangedAt: Moment
    private nonisolated let inbox: Locked<[ClientNotice]> = Locked([])

    /// With a cache, objects and lists start from what it has, marked stale. The clock times polling and the age of values.
    ///
    /// At each of the `signals`, the outbox sends, and what is observed and older than `staleTime` loads again.
    public init(
        _ client: RESTClient, cache: LiveCache? = nil, outbox: Outbox? = nil, staleTime: Duration = .seconds(60),
        signals: any LiveSignals = SystemSignals(), clock: any Clock<Duration> = ContinuousClock()
    ) {
        func stopwatch(_ clock: some Clock<Duration>) -> () -> Duration {
            let start = clock.now
            return { start.duration(to: clock.now) }
        }
        (self.client, self.clock, self.outbox) = (client, clock, outbox)
        archive = cache.map { AccountCache($0, client: client) }
        (identity, accountChangedAt) = (client.identity, client.accountChangedAt)
        elapsed = stopwatch(clock)
        // The task is queued on the main actor before the call returns, so its caller finds the store up to date.
        client.observe(as: ObjectIdentifier(self)) {
            [weak self, inbox, identity, count = client.plugins.count] notice in
            guard notice.identity == identity, notice.signedAfter <= count else { return }
            inbox.withLock { $0.append(notice) }
            Task(priority: .high) { @MainActor in self?.settle() }
        }
        outbox?.attach(to: self)
        listening = Task { [weak self, signals = signals.signals()] in
            for await _ in signals {
                self?.outbox?.startPass()
                for source in self?.sources ?? [] { source.renew(ifOlderThan: staleTime) }
            }
        }
    }

    deinit {
        listening?.cancel()
        client.observe(as: ObjectIdentifier(self), nil)
    }

    /// The one live object of a record. Nothing is sent until it is observed or loaded.
    public func object<Service: RESTResourceService>(_ service: Service, _ key: Service.Resource.Key) -> Live<
        Service.Resource
    >
    where Service.Resource: RESTResource {
        let store = store(for: service.client)
        return withExtendedLifetime(store) {
            $0.resource(of: Service.Resource.self).object(key, routes: service.restRoutes)
        }
    }

    /// The one live object of a resource that has no key.
    public func object<Service: RESTResourceService>(_ service: Service) -> Live<Service.Resource> {
        let store = store(for: service.client)
        return withExtendedLifetime(store) {
            $0.resource(of: Service.Resource.self).object("", routes: service.restRoutes)
        }
    }

    /// The live object of whatever a route gives. While it is in use, the same route and type give the same object,
    /// unless it has plugins of its own.
    public func object<Value: Decodable & Equatable & Sendable>(
        _ route: any RESTRoute, as type: Value.Type, plugins: [any RESTPlugin] = []
    ) -> Live<Value> {
        let endpoint = route.resolvedEndpoint
        let name = archiveKey("route", type, [endpoint.identity])
        if plugins.isEmpty, let known = routeObjects[name] as? Live<Value> { return known }
        let object = Live(
            store: self,
            origin: RouteOrigin<Value>(endpoint: endpoint, plugins: plugins, archiveKey: plugins.isEmpty ? name : nil))
        routeObjects[plugins.isEmpty ? name : UUID().uuidString] = object
        return object
    }

    /// The live list of a query. While it is in use, the same query gives the same list.
    public func list<Service: RESTResourceService>(_ service: Service, _ query: Service.Query? = nil) -> LiveList<
        Service.Resource
    >
    where Service.Query: RESTModel {
        let routes = service.restRoutes
        return withExtendedLifetime(store(for: service.client)) {
            $0.resource(of: Service.Resource.self).list(
                Result { try routes.listEndpoint(query: query) }, rules: QueryRules(query: query), routes: routes)
        }
    }

    /// Every change that the server reports to a record of one type, from now on.
    public func changes<Model: RESTRecord>(of type: Model.Type) -> AsyncStream<LiveChange<Model>> {
        settle()
        return resource(of: type).feed.open()
    }

    /// Every change that the server reports to any record, from now on.
    public var changes: AsyncStream<LiveChange<any RESTRecord>> {
        settle()
        return feed.open()
    }

    /// For log-out: empties every object, list and the cache, ends polling, and ignores replies that are on their way.
    ///
    /// The outbox keeps its writes, unless they are to be discarded, and neither shows nor sends them until its `send()`.
    public func clear(discardingWrites: Bool = false) async throws {
        outbox?.suspend()
        for store in [self] + others.all {
            store.clearedAt = .next()
            for source in store.emptied() { source.forget() }
        }
        if discardingWrites { try await outbox?.discardAll() }
        try await archive?.cache.clear()
    }

    /// Applies the replies that have been delivered.
    func settle() {
        if case let changedAt = client.accountChangedAt, changedAt > accountChangedAt {
            (accountChangedAt, clearedAt) = (changedAt, .next())
            outbox?.suspend()
            let sources = emptied()
            let wanted = sources.filter { $0.isObserved }
            for source in sources { source.empty() }
            for source in wanted { source.start() }
        }
        while case let notices = inbox.withLock({ inbox in
            defer { inbox = [] }
            return inbox
        }), !notices.isEmpty {
            for notice in notices where notice.started > clearedAt {
                switch notice.notice {
                case .records(let delivery): receive(delivery, as: delivery.type)
                case .related(let related): receive(related, at: notice.started)
                case .nested(let type): resources[ObjectIdentifier(type)]?.doubtAll()
                case .write(let path, let isOnRecord):
                    for source in routeObjects.all where source.isChanged(byWriteTo: path, isOnRecord: isOnRecord) {
                        source.refresh()
                    }
                }
            }
        }
    }

    /// Throws unless a load that began at this moment may still be shown.
    func admit(_ started: Moment) throws {
        try Task.checkCancellation()
        settle()
        if started < clearedAt { throw CancellationError() }
    }

    /// Finds out who the client is now, which a token provider can change at any time.
    func confirmAccount() async {
        await client.confirmAccount()
        await archive?.prepare()
        settle()
    }

    /// This store, or the one for a client of another account or server. It is up to date.
    func store(for client: RESTClient) -> LiveStore {
        let wanted = client.identity
        let store =
            wanted == identity
            ? self
            : others[wanted]
                ?? LiveStore(client, cache: archive?.cache.account == nil ? archive?.cache : nil, clock: clock)
        if store !== self { others[wanted] = store }
        store.settle()
        return store
    }

    private var sources: [LiveSource] {
        resources.values.flatMap(\.sources) + routeObjects.all + views.all + others.all.flatMap(\.sources)
    }

    /// Drops what is remembered of each resource, and gives every list and object.
    private func emptied() -> [LiveSource] {
        arrivals = Arrivals()
        return resources.values.flatMap { $0.emptied() } + routeObjects.all + views.all
    }

    /// The last value from the server, if the record is held.
    func known<Model: RESTRecord>(_ type: Model.Type, scope: [String], key: any RESTValue) -> Model? {
        settle()
        return resource(of: type).objects[RecordID(scope: scope, key: key.restText)]?.state.value.map { refreshed($0) }
    }

    func resource<Model: RESTRecord>(of type: Model.Type) -> ResourceState<Model> {
        if let resource = resources[ObjectIdentifier(type)] as? ResourceState<Model> { return resource }
        let resource = ResourceState<Model>(store: self)
        resources[ObjectIdentifier(type)] = resource
        return resource
    }

    /// The server may have deleted or changed the children too.
    func parentWasDeleted(_ type: any RESTRecord.Type, key: String?) {
        var (affected, pending) = (Set<ObjectIdentifier>(), [(type: type, key: key)])
        while let parent = pending.popLast() {
            for (name, resource) in resources
            where resource.doubtChildren(of: parent.type, key: parent.key) && affected.insert(name).inserted {
                pending.append((resource.recordType, nil))
            }
        }
    }

    func archiveKey(_ kind: String, _ type: Any.Type, _ parts: [String]) -> String {
        JSONValue.array(
            ([kind, String(reflecting: type), client.baseURL.absoluteString] + parts).map(JSONValue.string)
        ).description
    }

    private func receive<Model: RESTRecord>(_ delivery: Delivery, as type: Model.Type) {
        resource(of: type).receive(delivery)
    }
}
