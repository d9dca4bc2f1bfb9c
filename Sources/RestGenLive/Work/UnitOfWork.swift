import Observation
import RestGenRuntime

/// Collects inserts, updates and deletes, and sends them on `save()`. Until then nothing else sees them.
@MainActor @Observable
public final class UnitOfWork {
    /// True until every request of a save has ended, even after it is cancelled.
    public internal(set) var isSaving: Bool = false

    let store: LiveStore
    let maximumRequests: Int
    private var changes: [Int: PendingChange] = [:]
    /// The pending update or delete of each record.
    @ObservationIgnored private(set) var changesByRecord: [RecordName: PendingChange] = [:]
    /// What this work last fetched or saved, which is what an edited copy is compared with.
    @ObservationIgnored var snapshots: [RecordName: any RESTResource] = [:]
    @ObservationIgnored var waitingSaves: [CheckedContinuation<Void, Never>] = []
    @ObservationIgnored private var lastSerial: Int = 0

    init(store: LiveStore, maximumRequests: Int) {
        self.store = store
        self.maximumRequests = max(1, maximumRequests)
    }

    /// What is not saved yet, in the order in which it was made.
    public var pendingChanges: [PendingChange] { changes.values.sorted { $0.serial < $1.serial } }

    /// Whether anything is still unsaved, failed changes included.
    public var hasChanges: Bool { !changes.isEmpty }

    /// The pending inserts of one type. A fetch leaves them out, since they are not records yet.
    public func inserts<Model: RESTResource>(of type: Model.Type) -> [PendingRecord<Model>] {
        pendingChanges.compactMap { $0 as? PendingRecord<Model> }
    }

    /// Drops every pending change. What is saved stays saved, and a request that is under way runs to its end.
    public func rollback() {
        for change in pendingChanges { drop(change) }
    }

    /// Drops one change, and whatever was to come after it.
    public func discard(_ change: PendingChange) {
        guard holds(change) else { return }
        drop(change)
        if change.kind == .insert { discardFollowers(of: change) }
    }

    func discardFollowers(of insert: PendingChange) {
        var gone: Set<ObjectIdentifier> = [ObjectIdentifier(insert)]
        let isGone = { (change: PendingChange) in gone.contains(ObjectIdentifier(change)) }
        var count = 0
        while count != gone.count {
            count = gone.count
            for change in pendingChanges where change.operation.inserts.contains(where: isGone) {
                if change.operation.survivesLoss(of: isGone) { continue }
                drop(change)
                gone.insert(ObjectIdentifier(change))
            }
        }
    }

    func holds(_ change: PendingChange) -> Bool { changes[change.serial] === change }

    func add<Change: PendingChange>(_ make: (_ serial: Int) -> Change) -> Change {
        lastSerial += 1
        let change = make(lastSerial)
        changes[change.serial] = change
        if change.kind != .insert, let name = change.operation.subject { changesByRecord[name] = change }
        return change
    }

    func drop(_ change: PendingChange) {
        remove(change)
        if change.state != .saving { change.state = .discarded }
    }

    func remove(_ change: PendingChange) {
        changes[change.serial] = nil
        if let name = change.operation.subject, changesByRecord[name] === change { changesByRecord[name] = nil }
    }

    func target<Model: RESTResource & RESTRouted>(_ type: Model.Type) -> WorkTarget<Model> {
        WorkTarget(store: store, client: store.client, routes: Model.restRoutes)
    }
}

extension LiveStore {
    /// A new, empty unit of work, whose saves have at most `maximumRequests` under way at a time.
    public func unitOfWork(maximumRequests: Int = 6) -> UnitOfWork {
        UnitOfWork(store: self, maximumRequests: maximumRequests)
    }
}
