/// The open streams of one kind of change. They end when it is released.
final class ChangeFeed<Element: Sendable> {
    private var continuations: [AsyncStream<Element>.Continuation] = []

    func open() -> AsyncStream<Element> {
        let (stream, continuation) = AsyncStream<Element>.makeStream()
        continuations.append(continuation)
        return stream
    }

    func send(_ element: Element) {
        continuations.removeAll { if case .terminated = $0.yield(element) { true } else { false } }
    }

    deinit {
        for continuation in continuations { continuation.finish() }
    }
}
