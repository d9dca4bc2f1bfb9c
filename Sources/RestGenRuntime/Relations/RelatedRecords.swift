/// The relations that replies have included, for the loaders of one client and of the copies that are set up alike.
///
/// A relation is as new as the last read of its record. It is dropped at any write, and after five minutes.
final class RelatedRecords: Sendable {
    private struct Link {
        let members: [RecordAddress]
        let started: Moment
        let time: ContinuousClock.Instant = .now
    }

    private struct State {
        var links: [RecordAddress: [String: Link]] = [:]
        var records: [RecordAddress: (json: JSONValue, started: Moment)] = [:]
        var types: Set<ObjectIdentifier> = []
        var lastUse: ContinuousClock.Instant = .now
    }

    private static let lifetime: Duration = .seconds(300)

    let loader: RecordLoader = RecordLoader()
    private let state: Locked<State> = Locked(State())

    var isEmpty: Bool { state.withLock { $0.types.isEmpty } }

    /// Whether a read of this type could bring news of anything here.
    func concerns(_ type: any RESTRecord.Type) -> Bool {
        state.withLock { state in
            if !state.types.isEmpty, state.lastUse.duration(to: .now) > Self.lifetime { state = State() }
            return state.types.contains(ObjectIdentifier(type))
        }
    }

    /// `read` has a reply's own records, with their JSON if that is by the standard recipe.
    func note(_ read: [(RecordAddress, JSONValue?)], _ links: [Inclusions.Link], at started: Moment) {
        state.withLock { state in
            if state.records.count + state.links.count > 100_000 { state = State() }
            for (address, json) in read {
                state.links[address] = state.links[address]?.filter { $0.value.started > started }
                guard let held = state.records[address], held.started < started else { continue }
                state.records[address] = json.map { (held.json.laying($0), started) }
            }
            for link in links {
                let members = link.members.map { RecordAddress($0.type, scope: $0.scope, key: $0.key.restText) }
                for (address, copy) in zip(members, link.members)
                where state.records[address]?.started ?? .never < started {
                    state.records[address] = (copy.json, started)
                }
                if state.links[link.owner]?[link.relation.name] == nil {
                    state.links[link.owner, default: [:]][link.relation.name] = Link(members: members, started: started)
                }
                state.types.formUnion([link.owner.type, ObjectIdentifier(link.relation.type)])
            }
            if !links.isEmpty { state.lastUse = .now }
        }
    }

    /// Nil unless a read that began after `moment` has included it, and all of it is readable.
    func members<Model: RESTValue>(of name: LinkName, after moment: Moment) -> [Model]? {
        let found: [JSONValue?]? = state.withLock { state in
            guard let link = state.links[name.owner]?[name.relation], link.started > moment,
                link.time.duration(to: .now) < Self.lifetime
            else { return nil }
            let type = ObjectIdentifier(Model.self)
            return link.members.map { $0.type == type ? state.records[$0]?.json : nil }
        }
        return try? found?.map { try Model(jsonValue: $0 ?? .null) }
    }
}

extension JSONValue {
    /// This object, with the members of a newer one in place of its own.
    package func laying(_ newer: JSONValue) -> JSONValue {
        guard var members = object, let newer = newer.object else { return newer }
        for (key, value) in newer { members[key] = value }
        return .object(members)
    }
}

extension RESTClient {
    /// What began before this may be outdated, or another account's.
    var changedAt: Moment { max(state.writtenAt.withLock { $0 }, accountChangedAt) }

    func included<Model: RESTValue>(_ name: LinkName) async -> [Model]? {
        guard lastReply == nil, !related.isEmpty else { return nil }
        await confirmAccount()
        return related.members(of: name, after: changedAt)
    }
}
