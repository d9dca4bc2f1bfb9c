/// One relation of one record, as generated loaders use it.
@_spi(Generated) public struct RESTLink<Owner: RESTRecord>: Sendable {
    private let client: RESTClient
    private let routes: RESTResourceRoutes<Owner>
    private let key: any RESTValue
    private let name: LinkName

    /// The relation of this name, of the record of this key.
    public init(_ client: RESTClient, _ routes: RESTResourceRoutes<Owner>, _ relation: String, key: any RESTValue) {
        (self.client, self.routes, self.key) = (client, routes, key)
        name = LinkName(owner: RecordAddress(Owner.self, scope: routes.scope, key: key.restText), relation: relation)
    }

    /// The relation of this name, of this record.
    public init(_ client: RESTClient, _ routes: RESTResourceRoutes<Owner>, _ relation: String, of record: Owner) {
        self.init(client, routes, relation, key: record.restAnyKey)
    }

    /// The parent of this key.
    public func parent<Model>(_ key: any RESTValue, by routes: RESTResourceRoutes<Model>) async throws -> Model {
        if let known: [Model] = await client.included(name), let first = known.first,
            first.restAnyKey.restText == key.restText
        {
            return first
        }
        return try await client.sharedRecord(key, by: routes)
    }

    /// The word by which a record names the type of its polymorphic parent.
    public func word(of record: Owner) -> String {
        (try? relation.condition).flatMap { record.restKeys(in: $0.field).first?.restText } ?? ""
    }

    /// For a word that is none of the relation's types.
    public func unknownType(of record: Owner) -> RESTError {
        RESTError(
            .decoding,
            "the \(name.relation) of the \(Owner.self) is a \(word(of: record).debugDescription), which the schema lacks"
        )
    }

    /// The route that lists the children, which need not be sent if they were included and no more is asked.
    public func children(_ route: any RESTEndpointRoute, isPlain: Bool = true) -> RESTEndpoint {
        route.endpoint.with { $0.link = isPlain ? name : nil }
    }

    /// The records of these keys, in their order. One that the server no longer has is left out.
    public func members<Model, Key: RESTValue>(_ keys: [Key]?, by routes: RESTResourceRoutes<Model>) async throws
        -> [Model]
    {
        try await load(keys ?? [], by: routes, known: await client.included(name) ?? [])
    }

    /// The records that the joins of this one name.
    public func members<Model, Join>(through joins: RESTResourceRoutes<Join>, by routes: RESTResourceRoutes<Model>)
        async throws -> [Model]
    {
        if let known: [Model] = await client.included(name) { return known }
        let (other, rows) = try await rows(of: joins)
        var seen: Set<String> = []
        return try await load(
            rows.flatMap { $0.restKeys(in: other) }.filter { seen.insert($0.restText).inserted }, by: routes, known: [])
    }

    /// Adds a key to the list as the server has it now, or removes it. It gives the record as it then is.
    public func setMember<Key: RESTValue>(_ member: Key, _ isMember: Bool) async throws -> Owner {
        try await client.state.writes.pass(as: "\(name.owner)") {
            let stored: Owner = try await client.value(routes.getEndpoint(key: key))
            let edited = try stored.restSetting(member, isMember, in: relation.key)
            guard let endpoint = try routes.updateEndpoint(key: key, from: stored, to: edited) else { return stored }
            return try await client.saved(in: client.exchange(endpoint), over: stored)
        }
    }

    /// Makes the join if there is none, or deletes each that there is.
    public func setMember<Join>(_ member: any RESTValue, _ isMember: Bool, through joins: RESTResourceRoutes<Join>)
        async throws
    {
        try await client.state.writes.pass(as: "\(name.owner)") {
            let (other, all) = try await rows(of: joins)
            let rows = all.filter { $0.restKeys(in: other).first?.restText == member.restText }
            for row in rows where !isMember { _ = try await client.exists(joins.deleteEndpoint(key: row.restAnyKey)) }
            guard isMember, rows.isEmpty else { return }
            try await client.perform(joins.createEndpoint(draft: joins.draft([relation.key: key, other: member])))
        }
    }

    private var relation: RESTRelation {
        get throws {
            if let found = Owner.restRecord.relations.first(where: { $0.name == name.relation }) { return found }
            throw RESTError(.invalidRequest, "\(Owner.self) has no relation '\(name.relation)'")
        }
    }

    private func rows<Join>(of joins: RESTResourceRoutes<Join>) async throws -> (other: String, rows: [Join]) {
        let relation = try relation
        guard case .through(_, let other) = relation.kind else { return ("", []) }
        let rows: [Join] = try await client.all(joins.listEndpoint(by: relation.key, key: key, of: Owner.self))
            .collect()
        // A server that ignores the filter must not lose the joins of other records.
        return (other, rows.filter { $0.restKeys(in: relation.key).first?.restText == key.restText })
    }

    private func load<Model>(_ keys: [any RESTValue], by routes: RESTResourceRoutes<Model>, known: [Model]) async throws
        -> [Model]
    {
        var found = Dictionary(known.map { ($0.restAnyKey.restText, $0) }) { first, _ in first }
        try await withThrowingTaskGroup(of: (String, Model?).self) { [client] group in
            for key in keys where found[key.restText] == nil {
                group.addTask {
                    do {
                        return (key.restText, try await client.sharedRecord(key, by: routes))
                    } catch let error as RESTError where error.isAbsence {
                        return (key.restText, nil)
                    }
                }
            }
            for try await (key, record) in group { found[key] = record }
        }
        return keys.compactMap { found[$0.restText] }
    }
}

extension RESTResourceRoutes {
    /// A draft of these fields and its defaults.
    package func draft(_ values: [String: any RESTValue]) throws -> any RESTValue {
        do {
            return try (draftType as? any RESTModel.Type)?.restMake(values) ?? JSONValue.null
        } catch {
            throw RESTError(
                .invalidRequest, "a \(Resource.self) needs more than its two keys, so create it yourself", cause: error)
        }
    }
}

extension RESTModel {
    /// The model with a key in, or out of, the list in a field.
    package func restSetting<Key: RESTValue>(_ key: Key, _ isMember: Bool, in field: String) throws -> Self {
        let keys = restKeys(in: field).compactMap { $0 as? Key }
        guard keys.contains(key) != isMember else { return self }
        if let edited = restSetting(field, to: isMember ? keys + [key] : keys.filter { $0 != key }) { return edited }
        throw RESTError(.invalidRequest, "'\(field)' of the \(Self.self) is not a list of such keys")
    }
}
