import RestGenRuntime

/// Where the keys of a many-to-many relation come from, and how they are changed.
@MainActor
protocol Membership<Key> {
    associatedtype Key: RESTValue

    /// Nil until they are known.
    var keys: [Key]? { get }
    var isCurrent: Bool { get }
    /// What changes when the keys do.
    var sources: [LiveSource] { get }

    func attach()
    func inTurn(_ change: @escaping @MainActor () async throws -> Void) async throws
    func load(again: Bool) async throws
    func set(_ key: Key, isMember: Bool) async throws
}

/// A field of the record.
struct KeyList<Owner: RESTRecord, Key: RESTValue>: Membership {
    let owner: Live<Owner>
    let field: String

    var keys: [Key]? { owner.snapshot?.restKeys(in: field).compactMap { $0 as? Key } }
    var isCurrent: Bool { owner.isCurrent }
    var sources: [LiveSource] { [owner] }

    func attach() {}

    func inTurn(_ change: @escaping @MainActor () async throws -> Void) async throws { try await owner.inTurn(change) }

    func load(again: Bool) async throws { try await again ? owner.reload() : owner.load() }

    func set(_ key: Key, isMember: Bool) async throws {
        // The list is sent whole, so it must be the server's. An outbox checks that when it sends.
        if owner.store.outbox == nil || owner.snapshot == nil { try await owner.reload() }
        guard let edited = try owner.snapshot?.restSetting(key, isMember, in: field) else { throw LiveError.deleted }
        try await owner.edit { $0 = edited }.value
    }
}

/// The records of a join resource, or what an include has said of them.
@MainActor
final class JoinList<Owner: RESTRecord, Joins: RESTResourceService, Key: RESTValue>: Membership
where Joins.Resource: RESTResource {
    private let owner: Live<Owner>
    private let relation: RESTRelation?
    private let joins: Joins
    private let other: String
    private let resource: ResourceState<Joins.Resource>
    private lazy var list: LiveList<Joins.Resource> = owner.children(joins, field: relation?.key ?? "")

    init(owner: Live<Owner>, relation: RESTRelation?, joins: Joins) {
        (self.owner, self.relation, self.joins) = (owner, relation, joins)
        other = if case .through(_, let other)? = relation?.kind { other } else { "" }
        resource = owner.store.resource(of: Joins.Resource.self)
    }

    var keys: [Key]? {
        var seen: Set<Key> = []
        let listed = included?.keys ?? (list.hasMore ? nil : rows?.flatMap { $0.restKeys(in: other) })
        return listed?.compactMap { $0 as? Key }.filter { seen.insert($0).inserted }
    }

    var isCurrent: Bool { included != nil || list.isCurrent }
    var sources: [LiveSource] { included == nil ? [list] : [owner] }

    func attach() { if included != nil { resource.dependents[ObjectIdentifier(owner)] = owner } }

    func inTurn(_ change: @escaping @MainActor () async throws -> Void) async throws { try await owner.inTurn(change) }

    func load(again: Bool) async throws {
        guard let relation else {
            let message =
                "\(Owner.self) has no such 'hasMany' through \(Joins.Resource.self), or has several; pass 'from:'"
            throw RESTError(.invalidRequest, message)
        }
        if again { owner.included[relation.name] = nil }
        guard included == nil else { return }
        try await again ? list.reload() : list.load()
        while list.hasMore { try await list.loadMore() }
    }

    func set(_ key: Key, isMember: Bool) async throws {
        do {
            try await load(again: true)
        } catch let error as RESTError where error.isBreak && owner.store.outbox != nil && (isMember || rows != nil) {
            // With an outbox, it goes by the joins that are known.
        }
        let held = rows.map { $0.filter { $0.restKeys(in: other).first as? Key == key } } ?? []
        let routes = joins.restRoutes
        for row in held where !isMember { try await list.resource.object(row.restAnyKey, routes: routes).delete() }
        guard isMember, held.isEmpty, let relation,
            let draft = try routes.draft([relation.key: owner.ownKey, other: key]) as? any RESTDraft
        else { return }
        _ = try await WorkTarget(joins, in: owner.store).create(draft)
    }

    private var included: IncludedRelation? {
        relation.flatMap { owner.included[$0.name] }.flatMap { $0.started > resource.writtenAt ? $0 : nil }
    }

    /// A server that ignores the filter must not lose the joins of other records.
    private var rows: [Joins.Resource]? { list.snapshot?.filter(list.rules.matches) }
}
