import RestGenRuntime

extension UnitOfWork {
    private typealias Attempt = (step: Int, error: (any Error)?)

    /// Sends the pending changes: parents are created first, children deleted first, and the rest go side by side.
    ///
    /// A failure stops only what comes after it, and is thrown as a ``SaveError``. Cancelling starts no more requests
    /// and waits for those under way, so that their outcome is known. A second save waits for the first.
    public func save() async throws {
        while isSaving { await withCheckedContinuation { waitingSaves.append($0) } }
        isSaving = true
        defer {
            store.settle()
            isSaving = false
            for waiting in waitingSaves { waiting.resume() }
            waitingSaves = []
        }

        let changes = pendingChanges
        var plan = SavePlan(changes)
        var report = SaveError()
        let isCutShort = await withTaskGroup(of: Attempt.self) { group in
            var (running, isCutShort) = (0, false)
            while true {
                while running < maximumRequests, !isCutShort, let step = plan.next(isIdle: running == 0) {
                    isCutShort = Task.isCancelled
                    guard !isCutShort else { break }
                    running += 1
                    // A task of its own, which cancelling the save does not reach.
                    let request = Task { await attempt(changes[step]) }
                    group.addTask { (step, await request.value) }
                }
                guard let (step, error) = await group.next() else { return isCutShort }
                running -= 1
                plan.finish(step, succeeded: error == nil)
                let change = changes[step]
                if let error, holds(change) { report.failures.append(SaveError.Failure(change: change, error: error)) }
                if error == nil, change.state != .discarded { report.saved.append(change) }
            }
        }
        if isCutShort { throw CancellationError() }
        report.skipped = plan.skipped.filter(holds)
        report.failures.sort { $0.change.serial < $1.change.serial }
        if !report.failures.isEmpty || !report.skipped.isEmpty { throw report }
    }

    private func attempt(_ change: PendingChange) async -> (any Error)? {
        guard holds(change) else { return nil }
        let state = change.state
        change.state = .saving
        defer { if !holds(change), change.state != .saved { change.state = .discarded } }
        do {
            try await change.operation.run(change, from: state)
            change.error = nil
            if change.state == .saved { noteSaved(change) }
            return nil
        } catch {
            if change.state == .saving { change.state = state }
            change.error = error
            return error
        }
    }

    func noteSaved(_ change: PendingChange) {
        remove(change)
        guard let record = change.value else { return }
        snapshots[Self.name(of: record, scope: change.operation.scope)] = change.kind == .delete ? nil : record
    }

    private static func name<Model: RESTResource>(of record: Model, scope: RecordScope) -> RecordName {
        RecordName(type: ObjectIdentifier(Model.self), scope: scope, key: AnyHashable(record.restKey))
    }
}
