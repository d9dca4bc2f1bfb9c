/// Tells live stores what passes through the client and all its copies.
extension RESTClient {
    /// Nil removes the observer of that name. It is called on any thread, before the call returns.
    package func observe(as name: ObjectIdentifier, _ observer: (@Sendable (Delivery) -> Void)?) {
        observers.withLock { $0[name] = observer }
    }

    /// The reply at the endpoint's envelope, for a store to merge.
    package func json(_ endpoint: RESTEndpoint) async throws -> JSONValue { try await value(endpoint.unreported) }

    /// Reports a call whose route says what it does. `exchange` is nil if no reply came.
    func report(_ endpoint: RESTEndpoint, started: Moment, exchange: Exchange?) {
        guard let effect = endpoint.effect, let type = endpoint.modelType as? any RESTRecord.Type else { return }
        broadcast {
            var delivery = Delivery(type, kind: effect.kind, endpoint: endpoint, started: started)
            guard let exchange, exchange.response.isSuccess else {
                delivery.isUncertain = true
                return effect.kind != .read && exchange?.response.status ?? 500 >= 500 ? delivery : nil
            }
            delivery.patch = endpoint.sentPatch
            if effect.repliesWithRecord, effect.kind != .delete { delivery.readRecords(from: exchange) }
            return delivery
        }
    }

    /// Reports a value that was read from a reply, if it is made of records that `report` has not covered.
    func deliver(_ value: any RESTValue, from exchange: Exchange) {
        let endpoint = exchange.endpoint
        broadcast {
            guard
                let type = (Swift.type(of: value.unwrapped ?? value) as? any RecordList.Type)?.recordType
                    ?? Swift.type(of: value.unwrapped ?? value) as? any RESTRecord.Type
            else { return nil }
            let isCovered = endpoint.effect != nil && endpoint.modelType.map { $0 == type } == true
            guard !isCovered || exchange.response.isEmpty else { return nil }
            let kind: Delivery.Kind = isCovered ? .create : exchange.request.method == .get ? .read : .update
            guard !isCovered || endpoint.effect?.kind == .create else { return nil }
            var delivery = Delivery(type, kind: kind, endpoint: endpoint.unreported, started: exchange.started)
            if isCovered {
                delivery.records = (try? [WireCoding.tree(value, recipe: endpoint.anyRecipe).json]) ?? []
            } else {
                delivery.readRecords(from: exchange)
            }
            return delivery
        }
    }

    private func broadcast(_ make: () -> Delivery?) {
        let all = observers.withLock { Array($0.values) }
        guard !all.isEmpty, let delivery = make() else { return }
        for observer in all { observer(delivery) }
    }
}

private protocol RecordList {
    static var recordType: any RESTRecord.Type { get }
}

extension Array: RecordList where Element: RESTRecord {
    fileprivate static var recordType: any RESTRecord.Type { Element.self }
}
