/// What a client tells the live stores that listen to it.
package enum CallNotice: Sendable {
    case records(Delivery)
    case related(Inclusions)
    /// A request that may have changed what is at this path has ended. `isOnRecord` if a delivery tells of it too.
    case write(path: String, isOnRecord: Bool)
    /// Records of this type may have been written inside their parent.
    case nested(any RESTRecord.Type)
}

/// A notice with the call that it comes from.
package struct ClientNotice: Sendable {
    package let notice: CallNotice
    package let started: Moment
    package let identity: ClientIdentity
    /// How many plugins the request had passed when the last of them changed its credential.
    package let signedAfter: Int
}

/// What one call has shown of, or done to, the records of one resource.
package struct Delivery: Sendable {
    package enum Kind: Sendable { case read, create, update, delete }

    struct Effect: Sendable {
        let kind: Kind
        let key: (any RESTValue)?
        var repliesWithRecord: Bool = true
    }

    package let type: any RESTRecord.Type
    package let kind: Kind
    /// Nil if the route lacks a placeholder of the resource's path, so that its records cannot be placed.
    package private(set) var scope: [String]?
    /// The key in the request.
    package private(set) var key: (any RESTValue)?
    package let started: Moment
    package let finished: Moment = .next()
    package let recipe: AnyRecipe?
    /// Whether the reply is all of the record, so that a field that it lacks has no value.
    package private(set) var isWhole: Bool
    package internal(set) var records: [JSONValue] = []
    package internal(set) var patch: JSONValue?
    /// A write that failed in a way that leaves open whether the server carried it out.
    package internal(set) var isUncertain: Bool = false

    init(_ type: any RESTRecord.Type, kind: Kind, endpoint: RESTEndpoint, started: Moment) {
        (self.type, self.kind, self.started) = (type, kind, started)
        scope = endpoint.scope(of: type)
        key = endpoint.effect?.key ?? (type is any RESTResource.Type ? nil : "")
        recipe = endpoint.anyRecipe
        isWhole = endpoint.readsWholeRecord
    }

    /// What an event of a stream says, as of now.
    package init(
        event record: JSONValue?, key: any RESTValue, of type: any RESTRecord.Type, kind: Kind, isWhole: Bool,
        endpoint: RESTEndpoint
    ) {
        self.init(type, kind: kind, endpoint: endpoint, started: .next())
        (self.key, self.isWhole, records) = (key, isWhole, record.map { [$0] } ?? [])
    }

    /// A record that a queued create has made, by the standard recipe.
    package init(made record: JSONValue, key: any RESTValue, of type: any RESTRecord.Type, scope: [String]) {
        self.init(event: record, key: key, of: type, kind: .create, isWhole: false, endpoint: RESTEndpoint())
        self.scope = scope
    }

    mutating func readRecords(from exchange: Exchange) {
        guard let json = try? exchange.value(JSONValue.self), !json.isNull else { return }
        records = json.array ?? [json]
    }
}

/// A place in the order in which this process started and finished its calls.
package struct Moment: Comparable, Hashable, Sendable {
    private static let last: Locked<UInt64> = Locked(0)
    private let count: UInt64

    /// Before every call.
    package static let never: Moment = Moment(count: 0)

    package static func next() -> Moment {
        last.withLock {
            $0 += 1
            return Moment(count: $0)
        }
    }

    package static func < (left: Moment, right: Moment) -> Bool { left.count < right.count }
}
