import Foundation

/// A value that a test shares with a handler.
public final class StubBox<Value: Sendable>: @unchecked Sendable {
    private let lock: NSLock = NSLock()
    private var stored: Value

    public init(_ value: Value) { stored = value }

    public var value: Value { withLock { $0 } }

    @discardableResult
    public func withLock<Result>(_ body: (inout Value) -> Result) -> Result { lock.withLock { body(&stored) } }
}
