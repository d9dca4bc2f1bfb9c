/// The hook that hears of each value that a `lossy` field drops.
public enum RESTLossyValues {
    /// Takes the reason why one value was dropped. It runs on the thread that decodes.
    public typealias Handler = @Sendable (RESTDecodingError) -> Void

    private static let shared: Locked<Handler?> = Locked(nil)
    // Spelled out, since the @TaskLocal macro would start the macro server in every build of the runtime.
    private static let local: TaskLocal<Handler?> = TaskLocal(wrappedValue: nil)

    /// The handler of the whole process.
    public static var handler: Handler? {
        get { shared.withLock { $0 } }
        set { shared.withLock { $0 = newValue } }
    }

    /// Uses another handler for whatever `body` decodes.
    public static func reporting<Value>(to handler: @escaping Handler, _ body: () throws -> Value) rethrows -> Value {
        try local.withValue(handler, operation: body)
    }

    /// Uses another handler for whatever `body` and its child tasks decode.
    public static func reporting<Value>(
        to handler: @escaping Handler, isolation: isolated (any Actor)? = #isolation, _ body: () async throws -> Value
    ) async rethrows -> Value {
        try await local.withValue(handler, operation: body, isolation: isolation)
    }

    static var currentHandler: Handler? { local.get() ?? handler }
}
