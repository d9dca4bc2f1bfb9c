/// A live object or list, whose value handlers and sequences can follow. Only this library conforms to it.
@MainActor
public protocol LiveValueSource: LiveSource {
    /// What it holds: a record, or an array of them.
    associatedtype Snapshot: Sendable
    /// The value as it is now. Unlike `value` and `items`, reading this loads nothing and is not observed.
    var snapshot: Snapshot? { get }
}

extension LiveValueSource {
    /// Calls `handler` exactly once: at once if this is loaded and not stale, and else when a load has ended.
    public func onComplete(_ handler: @escaping (Result<Snapshot, any Error>) -> Void) {
        whenSettled { [self] failure in
            handler(failure.map(Result.failure) ?? snapshot.map(Result.success) ?? .failure(LiveError.deleted))
        }
    }

    /// Calls `handler` with the first value and after each real change, until the token is cancelled or released.
    public func onChange(_ handler: @escaping (Snapshot) -> Void) -> LiveToken { subscribe(owner: nil, handler) }

    /// Calls `handler` with the first value and after each real change, while both `owner` and this object live.
    @discardableResult
    public func onChange(while owner: AnyObject, _ handler: @escaping (Snapshot) -> Void) -> LiveToken {
        subscribe(owner: owner, handler)
    }

    /// Also hands the owner to `handler`, which then has no need to capture it.
    @discardableResult
    public func onChange<Owner: AnyObject>(while owner: Owner, _ handler: @escaping (Owner, Snapshot) -> Void)
        -> LiveToken
    {
        subscribe(owner: owner) { [weak owner] value in
            if let owner { handler(owner, value) }
        }
    }

    /// The first value, and then each real change. It keeps this object alive until it is dropped.
    public var changes: AsyncStream<Snapshot> {
        let (stream, continuation) = AsyncStream<Snapshot>.makeStream()
        let token = onChange { continuation.yield($0) }
        continuation.onTermination = { _ in withExtendedLifetime(token) {} }
        return stream
    }

    private func subscribe(owner: AnyObject?, _ handler: @escaping (Snapshot) -> Void) -> LiveToken {
        store.settle()
        let token = LiveToken(owner: owner, sources: [self]) { [weak self] in
            if let value = self?.snapshot { handler(value) }
        }
        token.fire()
        return token
    }
}
