import RestGenRuntime

/// What an event says has happened to a record.
public struct LiveUpdate: Sendable {
    fileprivate let type: any RESTRecord.Type
    fileprivate let record: (any RESTRecord)?
    fileprivate let key: any RESTValue

    /// The record was made or changed, and this is all of it.
    public static func saved<Model: RESTRecord>(_ record: Model) -> LiveUpdate {
        LiveUpdate(type: Model.self, record: record, key: record.restAnyKey)
    }

    /// The record of this key was deleted.
    public static func deleted<Model: RESTResource>(_ type: Model.Type, _ key: Model.Key) -> LiveUpdate {
        LiveUpdate(type: type, record: nil, key: key)
    }
}

extension LiveStore {
    /// Brings each record of a stream to the objects and lists that show it, until the stream ends or is cancelled.
    ///
    /// An item may have only the key and the fields that changed. If the name of its event holds `delete`, `remove` or
    /// `destroy`, the record is gone, and the key alone will do.
    public func follow<Model: RESTRecord>(_ stream: RESTStream<Model>) async throws {
        let (endpoint, recipe) = (stream.endpoint, stream.endpoint.replyRecipe)
        try await feed(from: stream.retyped(as: JSONValue.self)) { store, event in
            let (name, json) = (event.name?.lowercased() ?? "", event.value)
            let bare = json.scalarText.flatMap { Model.restKey(spelled: $0) }
            if ["delete", "remove", "destroy"].contains(where: name.contains),
                let key = Model.restKey(in: json, recipe: recipe) ?? bare
            {
                return store.take(nil, key: key, of: Model.self, from: endpoint)
            }
            guard let key = Model.restKey(in: json, recipe: recipe) else {
                // An event with a name of its own may be about something else.
                if event.name == nil || name == "error" {
                    _ = try Model.restRead(json, over: nil, key: nil, recipe: recipe)
                }
                return
            }
            store.take(
                json, key: key, of: Model.self, from: endpoint,
                isNew: name.contains("creat") ? true : name.contains("updat") ? false : nil)
        }
    }

    /// Like `follow(_:)`, for a stream of any type. `update` says what each event means, or gives nil to pass it over.
    public func follow<Item>(_ stream: RESTStream<Item>, as update: (RESTEvent<Item>) throws -> LiveUpdate?)
        async throws
    {
        try await feed(from: stream) { store, event in
            guard let update = try update(event) else { return }
            let json = try update.record.map { try WireCoding.tree($0, recipe: stream.endpoint.replyRecipe).json }
            store.take(json, key: update.key, of: update.type, from: stream.endpoint, isWhole: true)
        }
    }

    private func feed<Item>(from stream: RESTStream<Item>, to apply: (LiveStore, RESTEvent<Item>) throws -> Void)
        async throws
    {
        let store = store(for: stream.client)
        await store.confirmAccount()
        let started = Moment.next()
        for try await event in stream.events {
            // The connection belongs to the account that opened it.
            try store.admit(started)
            do {
                try apply(store, event)
            } catch let error as RESTDecodingError {
                throw RESTError(unreadable: error)
            }
        }
    }

    private func take<Model: RESTRecord>(
        _ json: JSONValue?, key: any RESTValue, of type: Model.Type, from endpoint: RESTEndpoint, isNew: Bool? = nil,
        isWhole: Bool = false
    ) {
        if let json {
            receive(
                Inclusions(embedded: Embedding.copies(in: json, of: type, recipe: endpoint.replyRecipe)), at: .next())
        }
        let (resource, scope) = (resource(of: type), endpoint.scope(of: type))
        // While a list has pages to come, a record that is not known may be on one of those.
        let isNew =
            isNew
            ?? (resource.state(of: RecordID(scope: scope ?? [], key: key.restText)).value == nil
                && !resource.lists(in: scope).contains { $0.hasMore })
        let kind: Delivery.Kind = json == nil ? .delete : isNew ? .create : .update
        resource.receive(Delivery(event: json, key: key, of: type, kind: kind, isWhole: isWhole, endpoint: endpoint))
    }
}
