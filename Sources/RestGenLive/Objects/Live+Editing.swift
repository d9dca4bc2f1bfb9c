import RestGenRuntime

/// A change that shows before the server has confirmed it.
@MainActor
final class PendingEdit<Value> {
    let endpoint: RESTEndpoint
    let apply: (Value) -> Value
    /// It has succeeded, but stays while an earlier edit, which it must hide, is still on its way.
    var isDone: Bool = false

    /// The difference is laid over later values, not the closure, which might count up twice.
    init(_ endpoint: RESTEndpoint) where Value: RESTRecord {
        let patch = endpoint.sentPatch ?? [:]
        (self.endpoint, apply) = (endpoint, { (try? $0.updated(with: patch)) ?? $0 })
    }
}

extension Live where Value: RESTRecord {
    /// Shows a change at once and sends the fields that it alters. If that fails, the change is taken back and the
    /// error exposed; other edits stay.
    ///
    /// Await the task's `value` to learn the outcome. With an outbox, it ends once the edit is on disk.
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
            let edit = PendingEdit<Value>(endpoint)
            changingEdits { edits.append(edit) }
            return Task { [new] in try await send(edit, from: old, to: new, at: origin) }
        } catch {
            markFailed(error)
            return Task { throw error }
        }
    }

    /// Deletes the record on the server. It then leaves every list, and its value is nil.
    public func delete() async throws {
        guard let origin = origin as? RecordOrigin<Value> else { throw LiveError.notEditable }
        defer { store.settle() }
        let target = WorkTarget(store: store, client: store.client, routes: origin.routes)
        if let error = try await target.delete(origin.key, snapshot)?.error { throw error }
    }

    private func send(_ edit: PendingEdit<Value>, from old: Value, to new: Value, at origin: RecordOrigin<Value>)
        async throws
    {
        var failure: (any Error)?
        do {
            let target = WorkTarget(store: store, client: store.client, routes: origin.routes)
            guard let fate = try await target.update(origin.key, from: old, to: new, by: edit.endpoint) else {
                return changingEdits { edits.removeAll { $0 === edit } }
            }
            (failure, edit.isDone) = (fate.error, fate.error == nil)
        } catch {
            failure = error
        }
        store.settle()
        if failure != nil { changingEdits { edits.removeAll { $0 === edit } } }
        if edits.allSatisfy(\.isDone) {
            // Replies that crossed have started a reload. The edits stay until it ends, so that nothing flickers.
            if !edits.isEmpty, isBusy, !isCurrent { try? await reload() }
            await restoreOrder()
            if edits.allSatisfy(\.isDone) { changingEdits { edits = [] } }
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
        let edit = PendingEdit<Value>(endpoint)
        changingEdits { edits = [edit] }
        try? await send(edit, from: stored, to: wanted, at: origin)
    }

    /// Shows the outcome of a change to its pending edits, in its lists and wherever it is embedded.
    func changingEdits(_ change: () -> Void = {}) {
        guard let id = recordID else { return }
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
