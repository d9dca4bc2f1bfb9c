import Foundation

/// A clock that moves only when it is told to.
public final class ManualClock: Clock, @unchecked Sendable {
    public struct Instant: InstantProtocol {
        public let offset: Duration

        public func advanced(by duration: Duration) -> Instant { Instant(offset: offset + duration) }
        public func duration(to other: Instant) -> Duration { other.offset - offset }
        public static func < (left: Instant, right: Instant) -> Bool { left.offset < right.offset }
    }

    private let lock: NSLock = NSLock()
    private var current: Instant = Instant(offset: .zero)
    private var sleepers: [UUID: (deadline: Instant, continuation: CheckedContinuation<Void, any Error>)] = [:]
    private var watchers: [(count: Int, continuation: CheckedContinuation<Void, Never>)] = []

    public init() {}

    public var now: Instant { lock.withLock { current } }
    public var minimumResolution: Duration { .zero }

    /// How long each sleeper has left, soonest first.
    public var pending: [Duration] {
        lock.withLock { sleepers.values.map { current.duration(to: $0.deadline) }.sorted() }
    }

    public func sleep(until deadline: Instant, tolerance: Duration?) async throws {
        let id = UUID()
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<Void, any Error>) in
                lock.withLock {
                    if Task.isCancelled { return continuation.resume(throwing: CancellationError()) }
                    if deadline <= current { return continuation.resume() }
                    sleepers[id] = (deadline, continuation)
                    for watcher in watchers where watcher.count <= sleepers.count { watcher.continuation.resume() }
                    watchers.removeAll { $0.count <= sleepers.count }
                }
            }
        } onCancel: {
            lock.withLock { sleepers.removeValue(forKey: id) }?.continuation.resume(throwing: CancellationError())
        }
    }

    /// Returns once so many tasks are asleep on this clock.
    public func waitForSleepers(_ count: Int = 1) async {
        await withCheckedContinuation { continuation in
            lock.withLock { sleepers.count >= count ? continuation.resume() : watchers.append((count, continuation)) }
        }
    }

    /// Moves on, and wakes those whose time has come.
    public func advance(by duration: Duration) {
        let due = lock.withLock {
            current = current.advanced(by: duration)
            return sleepers.filter { $0.value.deadline <= current }.keys.compactMap { sleepers.removeValue(forKey: $0) }
        }
        for sleeper in due { sleeper.continuation.resume() }
    }
}
