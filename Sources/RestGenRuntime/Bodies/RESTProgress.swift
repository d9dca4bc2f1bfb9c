/// How far the calls inside `withRESTProgress` have come, all counted together. It counts bodies, not headers.
public struct RESTProgress: Equatable, Sendable {
    /// It falls back when a request has to be sent again.
    public internal(set) var bytesSent: Int64 = 0
    /// The size of the requests that have started.
    public internal(set) var totalBytesToSend: Int64 = 0
    /// It falls back when a download has to start again.
    public internal(set) var bytesReceived: Int64 = 0
    /// How many of the replies that have started do not say their size.
    var unsized: Int64 = 0
    var expected: Int64 = 0

    /// The size of the replies that have started; nil while that of any is not known.
    public var totalBytesToReceive: Int64? { unsized == 0 ? expected : nil }

    fileprivate mutating func replace(_ old: RESTProgress, with new: RESTProgress) {
        bytesSent &+= new.bytesSent &- old.bytesSent
        totalBytesToSend &+= new.totalBytesToSend &- old.totalBytesToSend
        bytesReceived &+= new.bytesReceived &- old.bytesReceived
        unsized &+= new.unsized &- old.unsized
        expected &+= new.expected &- old.expected
    }
}

/// Reports the progress of every call that `operation` makes, also in its child tasks.
///
/// `report` is called on any thread, never twice at once, and not after this returns. It should be quick.
public nonisolated(nonsending) func withRESTProgress<Value>(
    _ report: @escaping @Sendable (RESTProgress) -> Void, _ operation: nonisolated(nonsending) () async throws -> Value
) async rethrows -> Value {
    let scope = ProgressMeter.Scope((RESTProgress(), report))
    defer { scope.withLock { $0 = nil } }
    return try await ProgressMeter.$scopes.withValue(ProgressMeter.scopes + [scope]) { try await operation() }
}

/// The progress of one call, which it adds to each `withRESTProgress` around it.
final class ProgressMeter: Sendable {
    typealias Scope = Locked<(sum: RESTProgress, report: @Sendable (RESTProgress) -> Void)?>

    @TaskLocal static var scopes: [Scope] = []

    private let scopes: [Scope] = ProgressMeter.scopes
    private let reported: Locked<RESTProgress> = Locked(RESTProgress())

    /// Nil if nobody listens.
    static func make() -> ProgressMeter? { scopes.isEmpty ? nil : ProgressMeter() }

    func sent(_ count: Int64, of total: Int64) {
        change {
            if $0.totalBytesToSend == total, Self.isSmallStep(from: $0.bytesSent, to: count, of: total) { return }
            ($0.bytesSent, $0.totalBytesToSend) = (count, total)
            // The reply is yet to say its size.
            if $0.bytesReceived == 0 { $0.unsized = 1 }
        }
    }

    func received(_ count: Int64, of total: Int64?) {
        change {
            if $0.expected == total, Self.isSmallStep(from: $0.bytesReceived, to: count, of: $0.expected) { return }
            ($0.bytesReceived, $0.expected, $0.unsized) = (count, total ?? 0, total == nil ? 1 : 0)
        }
    }

    /// A bar cannot show less than a thousandth, and a large file has tens of thousands of pieces.
    private static func isSmallStep(from old: Int64, to new: Int64, of total: Int64) -> Bool {
        new > old && new < total && new - old < total / 1000
    }

    private func change(_ edit: (inout RESTProgress) -> Void) {
        reported.withLock { own in
            let old = own
            edit(&own)
            for scope in scopes where own != old {
                scope.withLock { listener in
                    listener?.sum.replace(old, with: own)
                    if let listener { listener.report(listener.sum) }
                }
            }
        }
    }
}
