import RestGenRuntime

/// One record, or the reply of one route, that stays up to date.
public final class Live<Value: Equatable & Sendable>: LiveSource, LiveValueSource {
    var origin: any LiveOrigin<Value>
    /// What the server has said. `snapshot` is this with the edits laid over it.
    private(set) var state: RecordState<Value> = RecordState()
    var edits: [PendingEdit<Value>] = []
    /// What it keeps alive: the parents that it was asked for, or the record that a route's reply turned out to be.
    var held: [String: AnyObject] = [:]
    /// The last change to the members of one of its relations. They take turns.
    var memberChange: Task<Void, any Error>?
    /// The live lists and members of its relations, by name.
    var views: WeakTable<String, LiveSource> = WeakTable()
    /// Whether a relation has asked for it, so that its first load may share a request with others.
    var isRelated: Bool = false
    public private(set) var snapshot: Value?

    init(store: LiveStore, origin: some LiveOrigin<Value>) {
        self.origin = origin
        super.init(store: store)
    }

    /// Nil until it has loaded, and after it has been deleted. Reading it starts a load if one is needed.
    public var value: Value? {
        touch()
        return snapshot
    }

    /// Whether it was deleted through the client, or the server has answered that it does not exist.
    public var isDeleted: Bool { reading(origin.queued(in: store).map { $0 == .delete } ?? state.isDeleted) }

    /// Whether the outbox has a write to it that the server has yet to take.
    public var hasPendingWrites: Bool { reading(origin.hasQueuedWrites(in: store)) }

    override var hasContent: Bool { snapshot != nil }

    override var kept: [AnyObject] { Array(held.values) }

    /// The value that lists go by.
    var listed: Value? { state.isDeleted && origin.queued(in: store) != .create ? nil : snapshot }

    override func fetch() async throws { try await origin.fetch(into: self) }

    override func restore(from archive: AccountCache) async {
        let cleared = store.clearedAt
        guard let key = origin.archiveKey(in: store), let value = await archive.read(key).flatMap(origin.restored),
            cleared == store.clearedAt
        else { return }
        restore(value)
    }

    /// Shows a value from the cache, unless it has a better one.
    func restore(_ value: Value) {
        guard state.stamp == .never, state.value == nil else { return }
        state.value = value
        markRestored()
        show()
    }

    override func isChanged(byWriteTo path: String, isOnRecord: Bool) -> Bool {
        (origin as? any RouteAddress)?.covers(path) == true && !(isOnRecord && held["record"] != nil)
    }

    override func empty() {
        (state, edits, held, snapshot) = (RecordState(), [], [:], nil)
        super.empty()
    }

    /// What the server has said with the edits laid over it, but with the records inside it as they came.
    var edited: Value? { origin.overlaid(state.value, in: store).map { edits.reduce($0) { $1.apply($0) } } }

    /// A record that the server has yet to make has nothing to load. Any other that only the outbox knows is stale.
    func markQueued(isUnmade: Bool) {
        if isUnmade { markLoaded() } else if hasContent, state.value == nil { markRestored() }
        statusChanged()
    }

    override func relationsChanged() {
        for (name, relation) in included { (views[name] as? any IncludedList)?.start(with: relation) }
        for view in views.all { view.relationsChanged() }
        redraw()
    }

    override func showAgain() { origin.showAgain(self) }

    override func invalidateWithLists() { origin.invalidate(self) }

    /// Unless the reply `confirms` it, the value shows but is still to be loaded.
    func take(_ newer: RecordState<Value>, confirms: Bool = true, then follow: () -> Void = {}) {
        let wasDeleted = state.isDeleted
        state = newer
        if confirms {
            markLoaded(asOf: max(newer.stamp, newer.copy?.started ?? .never))
        } else if !hasContent {
            markRestored()
        }
        if wasDeleted != newer.isDeleted { statusChanged() }
        show(then: follow)
    }

    /// Works out the value to show, and tells the observers if it is another. Lists `follow` first, so that no
    /// observer sees them disagree with it.
    func show(then follow: () -> Void = {}) {
        let shown = origin.overlaid(state.value.map { store.refreshed($0, for: self) }, in: store).map {
            edits.reduce($0) { $1.apply($0) }
        }
        let hasChanged = shown != snapshot
        snapshot = shown
        follow()
        if hasChanged { contentChanged() }
    }
}
