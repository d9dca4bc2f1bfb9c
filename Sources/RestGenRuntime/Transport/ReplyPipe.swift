import Foundation

/// Carries a reply's bytes from URLSession to their reader, in bounded memory.
///
/// On Linux a transfer cannot be held back: suspending its task starts it again, and all sessions share one thread. So
/// what a slow reader has yet to take waits on disk.
final class ReplyPipe: Sendable {
    private struct State {
        /// Each is a little larger than `Spool.memoryLimit`.
        var onDisk: [RESTBody] = []
        var latest: Spool = Spool()
        var end: Result<Void, any Error>?
        var reader: CheckedContinuation<Data?, any Error>?
        var resume: (() -> Void)?
        var sink: ((Data) throws -> Void)?
    }

    private let state: Locked<State> = Locked(State())

    /// While the reader is a MiB behind, `suspend` is called once, and what it returns when the reader has caught up.
    func write(_ piece: Data, suspend: () -> (() -> Void)?) throws {
        try state.withLock { state in
            guard state.end == nil else { return }
            if let sink = state.sink { return try sink(piece) }
            if let reader = state.reader.take() { return reader.resume(returning: piece) }
            guard state.onDisk.count < (1 << 30) / Spool.memoryLimit else {
                throw RESTError(.transport, "the reply was given up, since its reader had fallen 1 GiB behind")
            }
            var spool = state.latest
            state.latest = Spool()
            try spool.append(piece)
            if spool.count > Spool.memoryLimit { state.onDisk.append(spool.body) } else { state.latest = spool }
            if spool.count >= 1 << 20, state.resume == nil { state.resume = suspend() }
        }
    }

    /// Hands what is held, and each later piece, straight to `sink`. The body then only tells of the end.
    func divert(to sink: @escaping @Sendable (Data) throws -> Void) throws {
        try state.withLock { state in
            for body in state.onDisk + [state.latest.body] { try sink(body.data ?? Data()) }
            (state.onDisk, state.latest) = ([], Spool())
            if state.end == nil { state.sink = sink }
            state.resume.take()?()
        }
    }

    /// What is held is still read before the error.
    func close(_ result: Result<Void, any Error>) {
        state.withLock { state in
            (state.end, state.sink) = (state.end ?? result, nil)
            state.reader.take()?.resume(with: result.map { nil })
        }
    }

    /// The body. `cancel` is called when its reader lets go of it, or is cancelled.
    func body(count: Int64?, cancel: @escaping @Sendable () -> Void) -> RESTBody {
        RESTBody(Outlet(pipe: self, cancel: cancel), count: count)
    }

    private func read(into continuation: CheckedContinuation<Data?, any Error>) {
        state.withLock { state in
            if !state.onDisk.isEmpty {
                let file = state.onDisk.removeFirst()
                continuation.resume(
                    with: file.data.map { .success($0) } ?? .failure(RESTError(.storage, "a temporary file has gone")))
            } else if state.latest.count > 0 {
                continuation.resume(returning: state.latest.body.bytes)
                state.latest = Spool()
                state.resume.take()?()
            } else if let end = state.end {
                continuation.resume(with: end.map { nil })
            } else {
                state.reader = continuation
                state.resume.take()?()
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
