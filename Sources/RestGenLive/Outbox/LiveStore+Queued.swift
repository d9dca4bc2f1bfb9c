import RestGenRuntime

/// How queued writes show: they lie over what the server has said, and never change it.
extension LiveStore {
    func resource(named name: String) -> (any AnyResourceState)? { resources.values.first { $0.name == name } }

    func showQueued(_ labels: Set<RecordLabel>) {
        holdingBackChanges { for label in labels { resource(named: label.resource)?.showQueued(label) } }
    }

    /// A create has left the outbox. `key` is the server's, or null if the record was never made.
    func endCreate(_ write: QueuedWrite, key: JSONValue?, reply: JSONValue?) {
        if let real = key?.scalarText { for resource in resources.values { resource.relink(write.key, to: real) } }
        resource(named: write.resource)?.endCreate(write, key: key, reply: reply)
    }
}

extension ResourceState {
    var hasQueuedWrites: Bool { ledger?.hasWrites(of: name) == true }

    func queuedWrites(to id: RecordID) -> [QueuedWrite] {
        ledger?.writes(to: RecordLabel(resource: name, scope: id.scope, key: id.key)) ?? []
    }

    /// Whether the record is one that the server has yet to make.
    func isUnmade(_ id: RecordID) -> Bool { queuedWrites(to: id).contains { $0.action == .create } }

    /// The value as its queued writes leave it. Without one from the server, they have the record that they began from.
    func overlaid(_ value: Model?, id: RecordID) -> Model? {
        queuedWrites(to: id).reduce(value) { value, write in
            switch write.action {
            case .create: Model.restored(write.record)
            case .update: (value ?? Model.restored(write.record)).map { (try? $0.updated(with: write.patch)) ?? $0 }
            case .delete: write.standing == .refused ? value : nil
            }
        }
    }

    /// The object of each record that has queued writes, oldest first.
    func queuedObjects(routes: RESTResourceRoutes<Model>) -> [Live<Model>] {
        (ledger?.writes(of: name) ?? []).filter { $0.scope == routes.scope }.compactMap {
            Model.restKey(spelled: $0.key)
        }.map { object($0, routes: routes) }
    }

    /// The server's key for one that was provisional.
    func realKey(_ key: any RESTValue) -> any RESTValue {
        store.outbox?.ledger.keys[key.restText]?.scalarText.flatMap(Model.restKey(spelled:)) ?? key
    }

    /// The routes with the server's key for each one in their scope that was provisional.
    func real(_ routes: RESTResourceRoutes<Model>) -> RESTResourceRoutes<Model> {
        routes.scope.reduce(routes) { routes, text in
            store.outbox?.ledger.keys[text]?.scalarText.map { routes.replacing(text, with: $0) } ?? routes
        }
    }

    /// Makes an object stand for the record at another address.
    func move(_ object: Live<Model>, from old: RecordID, to key: any RESTValue, routes: RESTResourceRoutes<Model>) {
        let new = RecordID(scope: routes.scope, key: key.restText)
        object.origin = RecordOrigin(id: new, key: key, routes: routes)
        (objects[old], objects[new], editing[old], editing[new]) = (
            nil, object, nil, object.edits.isEmpty ? nil : object
        )
    }

    func showQueued(_ label: RecordLabel) {
        let id = RecordID(scope: label.scope, key: label.key)
        let routes = queuedWrites(to: id).isEmpty ? nil : lists(in: id.scope).first?.routes
        let object =
            objects[id]
            ?? routes.flatMap { routes in Model.restKey(spelled: id.key).map { self.object($0, routes: routes) } }
        guard let object else { return share(id, state(of: id)) }
        object.changingEdits()
        object.markQueued(isUnmade: isUnmade(id))
        for list in lists(in: id.scope) where !list.hasContent && list.isUnreachable { list.showKnownRecords([]) }
    }

    func endCreate(_ write: QueuedWrite, key: JSONValue?, reply: JSONValue?) {
        let old = RecordID(scope: write.scope, key: write.key)
        guard
            let real = (key?.scalarText ?? (write.isProvisional || reply == nil ? nil : write.key)).flatMap(
                Model.restKey(spelled:))
        else {
            if write.isProvisional {
                objects[old]?.take(RecordState(stamp: .next(), isDeleted: true)) {
                    for list in lists(in: old.scope) { list.remove(old) }
                }
            }
            return
        }
        let new = RecordID(scope: old.scope, key: real.restText)
        batch {
            for list in lists(in: old.scope) {
                list.remove(old)
                list.remove(new)
            }
            if let object = objects[old], let origin = object.origin as? RecordOrigin<Model>, old != new {
                // A list that was loaded meanwhile may have made a second object for the record, which now mirrors the first.
                if let twin = objects[new] {
                    twin.held["record"] = LiveToken(owner: nil, sources: [object]) { [weak twin, unowned object] in
                        twin?.take(object.state)
                    }
                }
                move(object, from: old, to: real, routes: origin.routes)
            }
            let record = reply ?? write.record.replacing(write.key, with: key ?? .null)
            receive(Delivery(made: record, key: real, of: Model.self, scope: old.scope))
            if objects[new]?.hasContent == true, objects[new]?.state.value == nil { objects[new]?.refresh() }
        }
    }

    private var ledger: Ledger? { store.outbox.flatMap { $0.isHidden ? nil : $0.ledger } }
}
