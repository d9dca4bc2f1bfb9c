import RestGenRuntime

/// A change that shows before the server has confirmed it.
@MainActor
final class PendingEdit<Value> {
    let apply: (Value) -> Value
    /// It has succeeded, but stays while an earlier edit, which it must hide, is still on its way.
    var isDone: Bool = false

    init(apply: @escaping (Value) -> Value) { self.apply = apply }
}

extension Live where Value: RESTRecord {
    /// Shows a change at once and sends the fields that it alters. If that fails, the change is taken back and the
    /// error exposed; other edits stay.
    ///
    /// Await the task's `value` to learn the outcome.
    @discardableResult
    public func edit(_ change: (inout Value) -> Void) -> Task<Void, any Error> {
        store.settle()
        do {
            guard let origin = origin as? RecordOrigin<Value>, let old = snapshot else {
                throw state.isDeleted ? LiveError.deleted : LiveError.notEditable
            }
            var new = old
            change(&new)
            guard let endpoint = try origin.routes.updateEndpoint(key: origin.key, from: old, to: new) else {
                return Task {}
            }
            // The difference is laid over later values, not the closure, which might count up twice.
            let patch = endpoint.sentPatch ?? [:]
            let edit = PendingEdit<Value> { (try? $0.updated(with: patch)) ?? $0 }
            changingEdits(origin.id) { edits.append(edit) }
            return Task { try await send(edit, to: endpoint, id: origin.id) }
        } catch {
            markFailed(error)
            return Task { throw error }
        }
    }

    /// Deletes the record on the server. It then leaves every list, and its value is nil.
    public func delete() async throws {
        guard let origin = origin as? RecordOrigin<Value> else { throw LiveError.notEditable }
        defer { store.settle() }
        try await store.client.perform(origin.routes.deleteEndpoint(key: origin.key))
    }

    private func send(_ edit: PendingEdit<Value>, to endpoint: RESTEndpoint, id: RecordID) async throws {
        var failure: (any Error)?
        do {
            try await store.client.perform(endpoint)
            edit.isDone = true
        } catch {
            failure = error
        }
        store.settle()
        if failure != nil { changingEdits(id) { edits.removeAll { $0 === edit } } }
        if edits.allSatisfy(\.isDone) {
            // Replies that crossed have started a reload. The edits stay until it ends, so that nothing flickers.
            if !edits.isEmpty, isBusy, !isCurrent { try? await reload() }
            await restoreOrder()
            if edits.allSatisfy(\.isDone) { changingEdits(id) { edits = [] } }
        }
        guard let failure else { return }
        markFailed(failure)
        throw failure
    }

    /// Edits travel side by side, so the server may have taken an earlier one last. If so, this sends the later again.
    private func restoreOrder() async {
        guard edits.allSatisfy(\.isDone), isCurrent, !state.isDeleted, let origin = origin as? RecordOrigin<Value>,
            let stored = state.value, let wanted = edited,
            edits.dropLast().contains(where: { $0.apply(stored) == stored }),
            let endpoint = try? origin.routes.updateEndpoint(key: origin.key, from: stored, to: wanted)
        else { return }
        // As one edit it is never sent a third time, and a still later edit is put in order with it.
        let patch = endpoint.sentPatch ?? [:]
        let edit = PendingEdit<Value> { (try? $0.updated(with: patch)) ?? $0 }
        changingEdits(origin.id) { edits = [edit] }
        try? await send(edit, to: endpoint, id: origin.id)
    }

    private func changingEdits(_ id: RecordID, _ change: () -> Void) {
        let (resource, before) = (store.resource(of: Value.self), listed)
        change()
        resource.editing[id] = edits.isEmpty ? nil : self
        resource.batch {
            show {
                for list in resource.lists(in: id.scope) { list.follow(id, from: before, state: state, cause: .edit) }
            }
            resource.share(id, state)
        }
    }
}
