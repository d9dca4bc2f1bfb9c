import Observation
import RestGenRuntime

/// What live objects and lists share: loading, its state, and polling. Every property is observable.
@MainActor
public class LiveSource: Observable {
    private struct Subscriber {
        weak var token: LiveToken?
        let kept: LiveToken?
    }

    let store: LiveStore
    private let registrar: ObservationRegistrar = ObservationRegistrar()
    // Observation tracks key paths, so these two stand for the state and for the value.
    private let status: Bool = true
    private let content: Bool = true

    private var task: Task<Void, Never>?
    private var completions: [((any Error)?) -> Void] = []
    private var subscribers: [Subscriber] = []
    private var failure: (any Error)?
    private var loadedAt: Duration?
    private var isOutdated: Bool = false
    private var invalidatedAt: Moment = .never
    private var changeCount: Int = 0
    /// Whether a load has been tried since the value last became outdated. Reading never retries a failure.
    private var hasTried: Bool = false
    /// Whether the load under way began before the value became outdated.
    private var mustRepeat: Bool = false
    /// Observation cannot say who is watching, but a view that is reads the value again after each change.
    private var wasRead: Bool = false
    private var revalidation: RESTETagPlugin?
    var polling: Polling?
    /// The shared records of what its value embeds.
    var embedded: [AnyObject] = []
    /// The relations that came with its record, by name.
    var included: [String: IncludedRelation] = [:]

    init(store: LiveStore) { self.store = store }

    /// Whether a request for it is under way.
    public var isLoading: Bool { reading(task != nil) }

    /// Whether the server has given it a value. One from the cache does not count.
    public var isLoaded: Bool { reading(loadedAt != nil) }

    /// Whether its value came from the cache or has been invalidated, and has not been confirmed since.
    public var isStale: Bool { reading(isOutdated) }

    /// Why the last load or edit failed; nil once a load has succeeded.
    public var error: (any Error)? { reading(failure) }

    /// Loads it, unless it is loaded and not stale. Simultaneous loads share one request.
    public func load() async throws {
        await store.confirmAccount()
        if !isCurrent { try await reload() }
    }

    /// Loads it again. A failure keeps the value.
    public func reload() async throws {
        let outcomes = AsyncStream<(any Error)?> { continuation in
            afterLoading { continuation.yield($0) }
        }
        // A cancelled caller stops waiting, and leaves the load to the others.
        for await failure in outcomes {
            if let failure { throw failure }
            return
        }
        throw CancellationError()
    }

    /// Loads it again, unless the server has confirmed it within this time.
    public func reload(ifOlderThan age: Duration) async throws {
        store.settle()
        if let loadedAt, !isOutdated, store.elapsed() - loadedAt <= age { return }
        try await reload()
    }

    /// Marks it stale. It loads again at once if it is observed, and else when it next is.
    public func invalidate() {
        (isOutdated, hasTried, mustRepeat, invalidatedAt) = (hasContent, false, task != nil, .next())
        statusChanged()
        if isObserved { start() }
    }

    /// Loads it again if it is observed, and is stale, has failed or is older than this.
    func renew(ifOlderThan age: Duration) {
        guard isObserved, isOutdated || failure != nil || loadedAt.map({ store.elapsed() - $0 > age }) == true else {
            return
        }
        askReaders()
        start()
    }

    /// Fetches and takes a value. Subclasses override it.
    func fetch() async throws {}

    /// Shows the value from the cache, if there is one and nothing better.
    func restore(from archive: AccountCache) async {}

    /// Works out its value again, since a record inside it has changed.
    func showAgain() {}

    /// Something that one of its relations was included with, or depends on, is new.
    func relationsChanged() {}

    /// Makes the views that show it read it again.
    func redraw() { registrar.withMutation(of: self, keyPath: \.content) {} }

    /// Takes the failure of another's load for that of its own, so that reading it does not try again.
    func inherit(_ error: any Error) { (failure, hasTried) = (error, true) }

    /// Tells the observers of what has been held back.
    func publish() {}

    /// Invalidates it, or reloads the lists that show it.
    func invalidateWithLists() { invalidate() }

    /// Whether there is a value to show.
    var hasContent: Bool { false }

    /// The sources that it keeps alive.
    var kept: [AnyObject] { [] }

    var isCurrent: Bool { loadedAt != nil && !isOutdated }

    var isBusy: Bool { task != nil }

    var isObserved: Bool {
        let count = subscribers.count
        subscribers.removeAll { $0.token?.isActive != true }
        if subscribers.count < count { askReaders() }
        return wasRead || !subscribers.isEmpty
    }

    /// The store's client, which revalidates this source's requests with their ETags.
    func revalidatingClient(_ plugins: [any RESTPlugin] = []) -> RESTClient {
        let plugin = revalidation ?? RESTETagPlugin()
        revalidation = plugin
        return store.client.with(plugins: plugins + [plugin])
    }

    /// Invalidates it and, if it has been asked for, loads it whether or not it is observed.
    func refresh() {
        guard hasContent || task != nil else { return }
        invalidate()
        start()
    }

    /// Whether a write to this path may have changed its value in a way that the store is not told of.
    func isChanged(byWriteTo path: String, isOnRecord: Bool) -> Bool { false }

    /// Drops the value, which is another account's. Subclasses extend it.
    func empty() {
        (failure, loadedAt, revalidation, embedded, included) = (nil, nil, nil, [], [:])
        (isOutdated, hasTried, mustRepeat, wasRead) = (false, false, task != nil, false)
        statusChanged()
        redraw()
    }

    /// Drops the value, and ends loading and polling.
    func forget() {
        task?.cancel()
        (task, polling) = (nil, nil)
        // The waiters are told later, so that none of them sees a store that is half cleared.
        let waiting = completions
        completions = []
        Task { for completion in waiting { completion(CancellationError()) } }
        empty()
        hasTried = true
    }

    /// Notes that the value is being observed, which loads it if need be.
    func touch() {
        registrar.access(self, keyPath: \.content)
        wasRead = true
        if !isCurrent, !hasTried { start() }
        polling?.resume(self)
    }

    /// Lets a view observe the value, but loads nothing.
    func track() { registrar.access(self, keyPath: \.content) }

    /// Waits for the load under way, if there is one.
    func idle() async { await task?.value }

    func add(_ token: LiveToken, isKept: Bool) {
        subscribers.removeAll { $0.token?.isActive != true }
        subscribers.append(Subscriber(token: token, kept: isKept ? token : nil))
        if !isCurrent { start() }
        polling?.resume(self)
    }

    /// Runs `body` at once if the value is current, and else when a load has ended.
    func whenSettled(_ body: @escaping ((any Error)?) -> Void) {
        store.settle()
        if isCurrent { body(nil) } else { afterLoading(body) }
    }

    /// A reply from before the last invalidation does not confirm the value.
    func markLoaded(asOf moment: Moment? = nil) {
        let staysOutdated = mustRepeat || moment.map { $0 < invalidatedAt } == true
        let isNews = loadedAt == nil || isOutdated != staysOutdated || failure != nil
        (loadedAt, isOutdated, failure) = (store.elapsed(), staysOutdated, nil)
        if isNews { statusChanged() }
    }

    func markRestored() {
        isOutdated = true
        statusChanged()
    }

    func markFailed(_ error: any Error) {
        failure = error
        statusChanged()
    }

    func markObserved() { wasRead = true }

    /// Makes the views that still show the value read it again, which is the only way to learn that there are any.
    func askReaders() {
        guard wasRead, subscribers.isEmpty else { return }
        wasRead = false
        redraw()
    }

    func contentChanged() {
        wasRead = false
        redraw()
        changeCount += 1
        let change = changeCount
        // If a handler changes the value again, the rest have already been told of that.
        for token in subscribers.compactMap(\.token) where change == changeCount { token.fire() }
    }

    func statusChanged() { registrar.withMutation(of: self, keyPath: \.status) {} }

    func reading<Value>(_ value: Value) -> Value {
        registrar.access(self, keyPath: \.status)
        return value
    }

    /// Runs `work` as the load, unless one is under way.
    func start(_ work: (@MainActor () async throws -> Void)? = nil) {
        guard task == nil else { return }
        hasTried = true
        // Observers are told from the task, since reading a value must not change anything while a view is drawn.
        task = Task {
            statusChanged()

            var (outcome, next): ((any Error)?, (@MainActor () async throws -> Void)?) = (nil, work)
            repeat {
                await store.confirmAccount()
                if !hasContent, let archive = store.archive { await restore(from: archive) }
                guard !Task.isCancelled else { return }
                (mustRepeat, outcome) = (false, nil)
                do {
                    if let next { try await next() } else { try await fetch() }
                } catch let error as RESTDecodingError {
                    outcome = RESTError(unreadable: error)
                } catch {
                    outcome = error
                }
                next = nil
                store.settle()
            } while mustRepeat
            if !Task.isCancelled { finish(outcome) }
        }
    }

    private func afterLoading(_ body: @escaping ((any Error)?) -> Void) {
        completions.append(body)
        start()
    }

    private func finish(_ outcome: (any Error)?) {
        (task, hasTried) = (nil, true)
        if let outcome { failure = outcome } else { markLoaded() }
        statusChanged()
        let waiting = completions
        completions = []
        for completion in waiting { completion(outcome) }
    }
}
