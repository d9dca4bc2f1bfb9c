import Foundation
import RestGenRuntime

/// All that has been sent to one stream. Each connection reads it at its own pace, so a slow one holds up no other.
final class EventLog: Sendable {
    enum Entry {
        case event(EventWriter.Event)
        /// It cuts the connections up to this number: those that were open when the first of them reached it.
        case cut(through: Int?)
        case end

        var event: EventWriter.Event? {
            if case .event(let event) = self { event } else { nil }
        }
    }

    private struct State {
        var entries: [Entry] = []
        var connections: Int = 0
        var wasReadToEnd: Bool = false
        var listeners: [AsyncStream<Void>.Continuation] = []

        var isFinished: Bool {
            if case .end? = entries.last { true } else { false }
        }
    }

    private struct Connection: AsyncSequence, Sendable {
        struct AsyncIterator: AsyncIteratorProtocol {
            var connection: Connection
            var opening: Data?
            var changes: AsyncStream<Void>.Iterator

            mutating func next() async throws -> Data? {
                if let opening = opening.take() { return opening }
                while true {
                    try Task.checkCancellation()
                    switch connection.log.entry(at: &connection.position, for: connection.number) {
                    case .event(let event): return connection.writer.data(of: event)
                    case .cut: throw URLError(.networkConnectionLost)
                    case .end: return nil
                    case nil: guard await changes.next() != nil else { throw CancellationError() }
                    }
                }
            }
        }

        let log: EventLog
        let writer: EventWriter
        let number: Int
        var position: Int

        func makeAsyncIterator() -> AsyncIterator {
            let (changes, listener) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
            log.state.withLock { $0.listeners.append(listener) }
            return AsyncIterator(connection: self, opening: writer.opening, changes: changes.makeAsyncIterator())
        }
    }

    private let state: Locked<State> = Locked(State())

    /// False, with nothing added, once the stream has ended.
    @discardableResult
    func append(_ entry: Entry) -> Bool {
        state.withLock { state in
            guard !state.isFinished else { return false }
            state.entries.append(entry)
            state.listeners.removeAll { if case .terminated = $0.yield() { true } else { false } }
            return true
        }
    }

    /// Gives a reply the events after the request's `Last-Event-ID`, or makes it a 204 if no more can come.
    func stream(into response: inout RESTResponse, for request: MockRequest) {
        let writer = EventWriter(for: request)
        let connection: Connection? = state.withLock { state in
            let seen = request.headers["Last-Event-ID"].flatMap { id in state.entries.lastIndex { $0.event?.id == id } }
            let position = seen.map { $0 + 1 } ?? 0
            // A client cannot say that it has had the last events if those have no id.
            let isSpent = state.entries[position...].allSatisfy {
                $0.event == nil || state.wasReadToEnd && $0.event?.id == nil
            }
            if seen != nil, state.isFinished, isSpent { return nil }
            state.connections += 1
            return Connection(log: self, writer: writer, number: state.connections, position: position)
        }
        guard let connection else {
            response = RESTResponse(status: 204)
            return
        }
        response.headers["Content-Type"] = writer.mediaType
        response.headers["Cache-Control"] = "no-store"
        response.content = RESTBody(connection)
    }

    /// What a connection meets next. Nil if it has to wait.
    private func entry(at position: inout Int, for connection: Int) -> Entry? {
        state.withLock { state in
            while position < state.entries.count {
                let entry = state.entries[position]
                switch entry {
                case .cut(let last?) where connection > last:
                    position += 1
                    continue
                case .cut(let last): state.entries[position] = .cut(through: last ?? state.connections)
                case .event: position += 1
                case .end: state.wasReadToEnd = true
                }
                return entry
            }
            return nil
        }
    }
}
