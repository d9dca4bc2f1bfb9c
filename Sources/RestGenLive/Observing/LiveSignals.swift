import Foundation
import RestGenRuntime

#if canImport(Network)
    import Network
#endif

/// A sign that the server may have news, or can be reached again.
#if compiler(>=6.3)
    @nonexhaustive
#endif
public enum LiveSignal: Sendable {
    /// The app has come back to the foreground.
    case foreground
    /// The device has a network again.
    case networkReturned
}

/// Where a live store hears its signals. In a test, use an `AsyncStream<LiveSignal>`.
public protocol LiveSignals: Sendable {
    /// The signals from now on. Each store asks once.
    func signals() -> AsyncStream<LiveSignal>
}

extension AsyncStream: LiveSignals where Element == LiveSignal {
    public func signals() -> AsyncStream<LiveSignal> { self }
}

/// The system's own signals. Only Apple's platforms have any.
public struct SystemSignals: LiveSignals {
    /// It watches nothing until it is asked.
    public init() {}

    public func signals() -> AsyncStream<LiveSignal> {
        AsyncStream { continuation in
            #if canImport(Network)
                // By their names, so that no UI framework is linked.
                let names = [
                    "UIApplicationWillEnterForegroundNotification", "NSApplicationDidBecomeActiveNotification",
                    "WKApplicationWillEnterForegroundNotification",
                ]
                nonisolated(unsafe) let observers = names.map {
                    NotificationCenter.default.addObserver(forName: .init($0), object: nil, queue: nil) { _ in
                        continuation.yield(.foreground)
                    }
                }
                let (monitor, wasOnline) = (NWPathMonitor(), Locked(true))
                monitor.pathUpdateHandler = { path in
                    if path.status == .satisfied, !wasOnline.withLock({ $0 }) { continuation.yield(.networkReturned) }
                    wasOnline.withLock { $0 = path.status == .satisfied }
                }
                monitor.start(queue: .global())
                continuation.onTermination = { _ in
                    monitor.cancel()
                    for observer in observers { NotificationCenter.default.removeObserver(observer) }
                }
            #else
                continuation.finish()
            #endif
        }
    }
}
