/// Several live objects and lists that one screen waits for together.
@MainActor
public final class LiveGroup {
    private let sources: [LiveSource]

    /// A group of these, which it keeps alive.
    public init(_ sources: [LiveSource]) { self.sources = sources }

    /// A group of these, which it keeps alive.
    public convenience init(_ sources: LiveSource...) { self.init(sources) }

    /// Whether any of them is loading.
    public var isLoading: Bool { sources.contains(where: \.isLoading) }

    /// The errors of those that have one.
    public var errors: [any Error] { sources.compactMap(\.error) }

    /// Loads them side by side. When all have ended, it throws the first one's error, if any failed.
    public func load() async throws {
        let loads = sources.map { source in Task { try await source.load() } }
        let results = await withTaskCancellationHandler {
            var results: [Result<Void, any Error>] = []
            for load in loads { results.append(await load.result) }
            return results
        } onCancel: {
            for load in loads { load.cancel() }
        }
        for result in results { try result.get() }
    }

    /// Calls `handler` exactly once, when each of them has loaded or failed.
    public func onComplete(_ handler: @escaping () -> Void) {
        var remaining = sources.count
        guard remaining > 0 else { return handler() }
        for source in sources {
            source.whenSettled { _ in
                remaining -= 1
                if remaining == 0 { handler() }
            }
        }
    }

    /// Calls `handler` whenever one of them gets a value or changes, until the token is cancelled or released.
    public func onChange(_ handler: @escaping () -> Void) -> LiveToken { subscribe(owner: nil, handler) }

    /// Calls `handler` whenever one of them gets a value or changes, while `owner` lives.
    @discardableResult
    public func onChange(while owner: AnyObject, _ handler: @escaping () -> Void) -> LiveToken {
        subscribe(owner: owner, handler)
    }

    private func subscribe(owner: AnyObject?, _ handler: @escaping () -> Void) -> LiveToken {
        for source in sources { source.store.settle() }
        let token = LiveToken(owner: owner, sources: sources, handler: handler)
        if sources.contains(where: \.hasContent) { token.fire() }
        return token
    }
}
