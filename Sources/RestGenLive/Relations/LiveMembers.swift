import RestGenRuntime

/// The records of a many-to-many relation, in the order of their keys or joins. One that the server lacks is left out.
public final class LiveMembers<Model: RESTResource>: LiveSource, LiveValueSource {
    private let membership: any Membership<Model.Key>
    private let routes: RESTResourceRoutes<Model>
    /// Lets the record keep the members' objects, so that they load once although this object is not kept.
    private let keep: ([Live<Model>]) -> Void
    private var members: [Live<Model>]?
    private var tokens: [LiveToken] = []
    /// Whether the next load is only to catch up with its sources.
    private var isFollowing: Bool = false

    init(
        store: LiveStore, _ membership: some Membership<Model.Key>, routes: RESTResourceRoutes<Model>,
        keep: @escaping ([Live<Model>]) -> Void
    ) {
        (self.membership, self.routes, self.keep) = (membership, routes, keep)
        super.init(store: store)
        store.views[ObjectIdentifier(self)] = self
        membership.attach()
        let objects = membership.keys.map(objects)
        // A view makes this anew each time that it is drawn, which must not be a new try.
        let failures = (membership.sources + (objects ?? []).filter { !$0.isAbsent }).filter {
            !$0.isCurrent && !$0.isBusy
        }.compactMap(\.error)
        if let failure = failures.first { inherit(failure) }
        guard let objects, objects.allSatisfy({ $0.hasContent || $0.isAbsent }) else { return }
        guard membership.isCurrent, objects.allSatisfy({ $0.isCurrent || $0.isAbsent }) else {
            (members, isFollowing) = (objects, true)
            markRestored()
            return
        }
        show(objects)
        markLoaded()
    }

    /// The members. Reading it starts a load if one is needed.
    public var items: [Model] { objects.compactMap(\.listed) }

    /// The live object of each item, for rows that observe or edit their own record.
    public var objects: [Live<Model>] {
        touch()
        // A view goes on observing these when it has let go of this object.
        for source in membership.sources + (members ?? []) { source.track() }
        return members?.filter { $0.listed != nil } ?? []
    }

    public var snapshot: [Model]? { members?.compactMap(\.listed) }

    /// Makes a record a member, unless it is one.
    public func add(_ key: Model.Key) async throws { try await set(key, isMember: true) }

    /// Ends a record's membership. The record itself stays.
    public func remove(_ key: Model.Key) async throws { try await set(key, isMember: false) }

    override var hasContent: Bool { members != nil }

    override func fetch() async throws {
        // A load that has no cause in its sources is a wish to ask the server again.
        let isAgain = hasContent && !isFollowing
        isFollowing = false
        try await membership.load(again: isAgain)
        let objects = objects(membership.keys ?? [])
        keep(objects)
        let wanted = objects.filter { isAgain || !$0.isCurrent && !$0.isAbsent }
        for object in wanted { object.start() }
        var failure: (any Error)?
        for object in wanted {
            await object.idle()
            if !object.isAbsent { failure = failure ?? object.error }
        }
        if failure == nil || objects.allSatisfy({ $0.hasContent || $0.isAbsent }) { show(objects) }
        if let failure { throw failure }
        keysChanged()
    }

    override func restore(from archive: AccountCache) async {
        for source in membership.sources where !source.hasContent { await source.restore(from: archive) }
        guard let objects = membership.keys.map(objects) else { return }
        for object in objects where !object.hasContent { await object.restore(from: archive) }
        guard objects.allSatisfy(\.hasContent) else { return }
        markRestored()
        (members, isFollowing) = (objects, true)
        contentChanged()
    }

    override func empty() {
        (members, tokens) = (nil, [])
        super.empty()
    }

    override func relationsChanged() {
        if membership.isCurrent { keysChanged() } else { refresh() }
    }

    override func refresh() {
        isFollowing = true
        super.refresh()
    }

    private func set(_ key: Model.Key, isMember: Bool) async throws {
        try await membership.inTurn { [self] in
            try await membership.set(key, isMember: isMember)
            store.settle()
            keysChanged()
            await idle()
        }
    }

    private func objects(_ keys: [Model.Key]) -> [Live<Model>] {
        keys.map { key in
            let object = store.resource(of: Model.self).object(key, routes: routes)
            object.isRelated = true
            return object
        }
    }

    private func show(_ objects: [Live<Model>]) {
        let isNews = members?.elementsEqual(objects, by: ===) != true
        members = objects
        keep(objects)
        tokens = [
            LiveToken(owner: nil, sources: membership.sources) { [weak self] in self?.keysChanged() },
            LiveToken(owner: nil, sources: objects.filter(\.hasContent)) { [weak self] in self?.contentChanged() },
        ]
        if isNews { contentChanged() }
    }

    private func keysChanged() {
        guard let keys = membership.keys, keys.map(\.restText) != members?.compactMap(\.recordID?.key) else { return }
        let objects = objects(keys)
        guard objects.allSatisfy({ $0.hasContent || $0.isAbsent }) else {
            keep(objects)
            return refresh()
        }
        show(objects)
    }
}

extension Live {
    /// Runs a change to its members after those that were asked for before.
    func inTurn(_ change: @escaping @MainActor () async throws -> Void) async throws {
        let task = Task { [earlier = memberChange] in
            _ = await earlier?.result
            try await change()
        }
        memberChange = task
        try await task.value
    }

    fileprivate var isAbsent: Bool { state.isDeleted || (error as? RESTError)?.isAbsence == true }
}

extension Live where Value: RESTRecord {
    /// The records whose keys a field lists. Adding or removing one reads the record, and edits that field.
    public func members<Service: RESTResourceService>(_ service: Service, by keys: PartialKeyPath<Value>)
        -> LiveMembers<Service.Resource>
    where Service.Resource: RESTResource {
        let field = Value.restName(of: keys) ?? ""
        return members(of: service, named: field, KeyList(owner: self, field: field))
    }

    /// The records that this one's joins name. `from`, the join's key to this record, chooses among several such relations.
    public func members<Service: RESTResourceService, Joins: RESTResourceService>(
        _ service: Service, through joins: Joins, from: PartialKeyPath<Joins.Resource>? = nil
    ) -> LiveMembers<Service.Resource> where Service.Resource: RESTResource, Joins.Resource: RESTResource {
        let field = from.flatMap { Joins.Resource.restName(of: $0) }
        let fitting = Value.restRecord.relations.filter {
            guard case .through(let join, _) = $0.kind else { return false }
            return join == Joins.Resource.self && $0.type == Service.Resource.self && $0.key == field ?? $0.key
        }
        let relation = fitting.count == 1 ? fitting.first : nil
        return members(
            of: service, named: relation?.name ?? "", JoinList(owner: self, relation: relation, joins: joins))
    }

    private func members<Service: RESTResourceService>(
        of service: Service, named name: String, _ membership: some Membership<Service.Resource.Key>
    ) -> LiveMembers<Service.Resource>
    where Service.Resource: RESTResource {
        let store = store.store(for: service.client)
        let name = "\(Service.Resource.self) in \(name)"
        if let known = views[name] as? LiveMembers<Service.Resource>, known.store === store { return known }
        let members = LiveMembers(store: store, membership, routes: service.restRoutes) { [self] objects in
            held[name] = KeptObjects(objects.filter { !$0.keeps(self) })
        }
        views[name] = members
        return members
    }
}

private final class KeptObjects: Keeper {
    let kept: [AnyObject]

    init(_ objects: [AnyObject]) { kept = objects }
}
