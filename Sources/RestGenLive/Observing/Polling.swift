/// Reloads one source at intervals, for as long as it is observed. It does not keep the source alive.
@MainActor
final class Polling {
    /// Each failure in a row doubles the wait, up to this many times.
    private static let doublingLimit: Int = 5

    private let interval: Duration
    private var task: Task<Void, Never>?

    init(every interval: Duration) { self.interval = min(max(interval, .milliseconds(1)), .seconds(1e9)) }

    deinit { task?.cancel() }

    func resume(_ source: LiveSource) {
        guard task == nil else { return }
        task = Task { [weak self, weak source, interval, clock = source.store.clock] in
            var failures = 0
            while (try? await clock.sleep(for: interval * (1 << failures))) != nil, source?.isObserved == true {
                source?.askReaders()
                failures = (try? await source?.reload()) == nil ? min(failures + 1, Self.doublingLimit) : 0
            }
            self?.task = nil
        }
    }
}

extension LiveSource {
    /// Reloads at this interval, with the ETag if there is one. Each failure in a row doubles the wait, up to 32 times.
    ///
    /// Polling pauses while nothing observes the value, and ends when this is released.
    public func poll(every interval: Duration) {
        polling = Polling(every: interval)
        markObserved()
        if !isCurrent { start() }
        polling?.resume(self)
    }

    /// Ends polling.
    public func stopPolling() { polling = nil }
}
