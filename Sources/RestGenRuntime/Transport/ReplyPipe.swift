import Foundation

/// Carries a reply's bytes from URLSession to their reader, and holds the transfer back while the reader is behind.
final class ReplyPipe: @unchecked Sendable {
    private static let capacity: Int = 1 << 20

    private let condition: NSCondition = NSCondition()
    private var held: Data = Data()
    private var end: Result<Void, any Error>?
    private var reader: CheckedContinuation<Data?, any Error>?
    private var suspended: (() -> Void)?

    /// If that fills the pipe, `suspend` is called, and what it returns once there is room again.
    func write(_ piece: Data, suspend: () -> (() -> Void)?) {
        condition.withLock {
            guard end == nil else { return }
            if let reader = reader.take() { return reader.resume(returning: piece) }
            held.append(piece)
            if held.count >= Self.capacity, suspended == nil { suspended = suspend() }
        }
    }

    /// What is held is still read before the error.
    func close(_ result: Result<Void, any Error>) {
        condition.withLock {
            guard end == nil else { return }
            end = result
            reader.take()?.resume(with: result.map { nil })
            condition.broadcast()
        }
    }

    func waitForRoom() {
        condition.withLock { while held.count >= Self.capacity, end == nil { condition.wait() } }
    }

    /// The body. `cancel` is called when its reader lets go of it, or is cancelled.
    func body(count: Int64?, cancel: @escaping @Sendable () -> Void) -> RESTBody {
        RESTBody(Outlet(pipe: self, cancel: cancel), count: count)
    }

    private func read(into continuation: CheckedContinuation<Data?, any Error>) {
        condition.withLock {
            if !held.isEmpty {
                continuation.resume(returning: held)
                held = Data()
                suspended.take()?()
                condition.broadcast()
            } else if let end {
                continuation.resume(with: end.map { nil })
            } else {
                reader = continuation
            }
        }
    }

    private final class Outlet: AsyncSequence, AsyncIteratorProtocol, Sendable {
        private let pipe: ReplyPipe
        private let cancel: @Sendable () -> Void

        init(pipe: ReplyPipe, cancel: @escaping @Sendable () -> Void) { (self.pipe, self.cancel) = (pipe, cancel) }

        deinit { cancel() }

        func makeAsyncIterator() -> Outlet { self }

        func next() async throws -> Data? {
            try await withTaskCancellationHandler(
                operation: { try await withCheckedThrowingContinuation { pipe.read(into: $0) } }, onCancel: cancel)
        }
    }
}
