import RestGenRuntime

/// Decides which changes of one save may start. A step is the index of a change; those past them are barriers.
@MainActor
struct SavePlan {
    private let changes: [PendingChange]
    /// For each step, those that it still waits for, and whether it needs them to succeed.
    private var waits: [[Int: Bool]]
    private var followers: [[Int]]
    private var isDoomed: Set<Int> = []
    private var ready: ArraySlice<Int> = []
    /// The changes that cannot be tried, because one that they need has failed.
    private(set) var skipped: [PendingChange] = []

    init(_ changes: [PendingChange]) {
        self.changes = changes
        waits = changes.map { _ in [:] }
        followers = changes.map { _ in [] }
        orderByKeys()
        orderDistantDeletes()
        ready = ArraySlice(waits.indices.filter { waits[$0].isEmpty })
    }

    /// A step that may start. With nothing running, nil means that the save is over.
    mutating func next(isIdle: Bool) -> Int? {
        repeat {
            while let step = ready.popFirst() {
                if step < changes.count {
                    guard isDoomed.contains(step) else { return step }
                    skipped.append(changes[step])
                }
                finish(step, succeeded: false)
            }
        } while isIdle && breakCycle()
        return nil
    }

    mutating func finish(_ step: Int, succeeded: Bool) {
        for follower in followers[step] {
            guard let needsSuccess = waits[follower].removeValue(forKey: step) else { continue }
            if needsSuccess, !succeeded { isDoomed.insert(follower) }
            if waits[follower].isEmpty { ready.append(follower) }
        }
    }

    private mutating func put(_ step: Int, after earlier: Int, needingSuccess: Bool = true) {
        guard step != earlier else { return }
        if waits[step][earlier] == nil { followers[earlier].append(step) }
        waits[step][earlier] = needingSuccess || waits[step][earlier] == true
    }

    private mutating func orderByKeys() {
        var steps: [ObjectIdentifier: Int] = [:]
        var (inserts, deletes): ([RecordName: [Int]], [RecordName: [Int]]) = ([:], [:])
        for (step, change) in changes.enumerated() {
            steps[ObjectIdentifier(change)] = step
            guard let name = change.operation.subject?.unscoped else { continue }
            if change.kind == .insert { inserts[name, default: []].append(step) }
            if change.kind == .delete { deletes[name, default: []].append(step) }
        }
        for (step, change) in changes.enumerated() {
            for insert in change.operation.inserts {
                if let earlier = steps[ObjectIdentifier(insert)] { put(step, after: earlier) }
            }
            for parent in change.operation.references {
                if change.kind != .delete, let created = inserts[parent] {
                    for earlier in created { put(step, after: earlier) }
                } else {
                    // If a child that was to move away fails to, a cascade would take it.
                    for later in deletes[parent] ?? [] { put(later, after: step) }
                }
            }
            // A key that is used again has to be free first.
            guard change.kind == .insert, let name = change.operation.subject else { continue }
            for earlier in deletes[name.unscoped] ?? []
            where earlier < step && changes[earlier].operation.subject == name {
                put(step, after: earlier)
            }
        }
    }

    /// A delete can cascade through records that this work has never seen, so it waits for whole types below those.
    private mutating func orderDistantDeletes() {
        let writes = changes.indices.filter { changes[$0].kind != .insert }
        let byType = Dictionary(grouping: writes) { ObjectIdentifier(changes[$0].model) }
        for (type, steps) in byType {
            guard let first = steps.first else { continue }
            let ancestors = Self.distantAncestors(of: changes[first].model).subtracting([type])
            let deletes = ancestors.flatMap { byType[$0] ?? [] }.filter { changes[$0].kind == .delete }
            guard !deletes.isEmpty else { continue }
            let barrier = waits.count
            waits.append([:])
            followers.append([])
            for step in steps { put(barrier, after: step, needingSuccess: false) }
            for step in deletes { put(step, after: barrier, needingSuccess: false) }
        }
    }

    private static func distantAncestors(of model: any RESTRecord.Type) -> Set<ObjectIdentifier> {
        var found: Set<ObjectIdentifier> = []
        var unvisited = model.restRecord.parents.map { $0.type }
        while let type = unvisited.popLast() {
            for parent in type.restRecord.parents where found.insert(ObjectIdentifier(parent.type)).inserted {
                unvisited.append(parent.type)
            }
        }
        return found
    }

    /// Records can point at each other. One wait of the cycle is dropped, and the server judges the order.
    private mutating func breakCycle() -> Bool {
        guard var step = waits.firstIndex(where: { !$0.isEmpty }) else { return false }
        var path: [(step: Int, earlier: Int)] = []
        var seen: Set<Int> = []
        while seen.insert(step).inserted, let earlier = waits[step].keys.min() {
            path.append((step, earlier))
            step = earlier
        }
        let cycle = path.drop { $0.step != step }
        guard
            let edge = cycle.first(where: { waits[$0.step][$0.earlier] == false })
                ?? cycle.min(by: { $0.step < $1.step })
        else { return false }
        waits[edge.step][edge.earlier] = nil
        if waits[edge.step].isEmpty { ready.append(edge.step) }
        return true
    }
}
