/// Tells live stores what passes through the client and all its copies.
extension RESTClient {
    /// Nil removes the observer of that name. It is called on any thread, before the call returns.
    package func observe(as name: ObjectIdentifier, _ observer: (@Sendable (ClientNotice) -> Void)?) {
        state.observers.withLock { $0[name] = observer }
    }

    /// The reply at the endpoint's envelope, for a store to merge.
    package func json(_ endpoint: RESTEndpoint) async throws -> JSONValue { try await value(endpoint.unreported) }

    /// Reports a call whose route says what it does. `exchange` is nil if no reply came.
    func report(_ endpoint: RESTEndpoint, started: Moment, exchange: Exchange?) {
        if ![.get, .head, .options].contains(endpoint.method), !(400..<500).contains(exchange?.response.status ?? 0) {
            state.writtenAt.withLock { $0 = .next() }
            for type in endpoint.nestedTypes { broadcast(started, exchange) { .nested(type) } }
            broadcast(started, exchange) { .write(path: endpoint.path, isOnRecord: endpoint.effect != nil) }
        }
        guard let effect = endpoint.effect, let type = endpoint.modelType as? any RESTRecord.Type else { return }
        broadcast(started, exchange) {
            var delivery = Delivery(type, kind: effect.kind, endpoint: endpoint, started: started)
            guard let exchange, exchange.response.isSuccess else {
                delivery.isUncertain = true
                return effect.kind != .read && exchange?.response.status ?? 500 >= 500 ? .records(delivery) : nil
            }
            delivery.patch = endpoint.sentPatch
            if effect.repliesWithRecord, effect.kind != .delete { delivery.readRecords(from: exchange) }
            return .records(delivery)
        }
    }

    /// Reports a value that was read from a reply, if it is made of records that `report` has not covered.
    func deliver(_ value: any RESTValue, from exchange: Exchange) {
        let endpoint = exchange.endpoint
        let valueType: any RESTValue.Type = Swift.type(of: value)
        if endpoint.recordType == nil, state.isObserved, Embedding.isPossible(in: valueType),
            let json = try? exchange.value(
                JSONValue.self, at: endpoint.paging?.items == nil || !(value is [Any]) ? nil : endpoint.itemsPath)
        {
            deliver(
                Inclusions(embedded: Embedding.copies(in: json, of: valueType, recipe: endpoint.anyRecipe)),
                from: exchange)
        }
        broadcast(exchange.started, exchange) {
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
            return .records(delivery)
        }
    }

    func deliver(_ related: Inclusions, from exchange: Exchange) {
        if !related.links.isEmpty || !related.embedded.isEmpty {
            broadcast(exchange.started, exchange) { .related(related) }
        }
    }

    private func broadcast(_ started: Moment, _ exchange: Exchange?, _ make: () -> CallNotice?) {
        let all = state.observers.withLock { Array($0.values) }
        guard !all.isEmpty, let notice = make() else { return }
        let signed = ClientNotice(
            notice: notice, started: started, identity: identity, signedAfter: exchange?.response.signedAfter ?? 0)
        for observer in all { observer(signed) }
    }
}

private protocol RecordList {
    static var recordType: any RESTRecord.Type { get }
}

extension Array: RecordList where Element: RESTRecord {
    fileprivate static var recordType: any RESTRecord.Type { Element.self }
}
