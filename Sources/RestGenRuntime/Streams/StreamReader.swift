import Foundation

/// One iteration of a stream, over as many connections as it takes. Only one task uses it at a time.
final class StreamReader<Item: RESTValue>: @unchecked Sendable {
    /// The items that one piece has completed, and their events.
    typealias Batch = (values: [Item], events: [ItemParser.Item])

    private struct Connection {
        let exchange: Exchange
        let pieces: RESTBody.AsyncIterator
        var received: Int64 = 0
    }

    private static var accept: String {
        "text/event-stream, application/x-ndjson, application/jsonl, application/json-seq, application/json;q=0.5"
    }

    private let stream: RESTStream<Item>
    private let decoder: ItemDecoder<Item>
    private var history: EventHistory
    private var connection: Connection?
    private var parser: ItemParser = ItemParser(.events)
    private var ready: Batch = ([], [])
    /// What comes after `ready`.
    private var end: Result<Void, any Error>?
    private var retry: Duration = .seconds(1)
    /// Connections since the last new event; nil before the first.
    private var misses: Int?
    private var refusals: Int = 0
    private var count: Int = 0

    init(_ stream: RESTStream<Item>) {
        (self.stream, decoder) = (stream, ItemDecoder(stream.endpoint))
        history = EventHistory(after: stream.lastEventID)
    }

    /// Empty at the end. It decodes away from the caller's actor.
    @concurrent
    func next() async throws -> Batch {
        while ready.values.isEmpty, end == nil, !Task.isCancelled { await advance() }
        if Task.isCancelled { (ready, end, connection) = (([], []), .failure(CancellationError()), nil) }
        defer { ready = ([], []) }
        guard ready.values.isEmpty else { return ready }
        defer { end = .success(()) }
        try end?.get()
        return ready
    }

    private func advance() async {
        do {
            if connection == nil { try await connect() } else { try await read() }
        } catch {
            end = .failure(error)
        }
        if end != nil { connection = nil }
    }

    private var canGoOn: Bool { stream.endpoint.method == .get && history.lastID != nil }

    private func connect() async throws {
        if let misses {
            let wait = max(retry, .milliseconds(10)) * (1 << min(misses, 12))
            try await Task.sleep(for: max(retry, min(wait, .seconds(30)) * Double.random(in: 0.8...1)))
            self.misses = misses + 1
            history.reconnect()
        }
        let exchange: Exchange
        do {
            let endpoint = stream.endpoint.header("Last-Event-ID", history.lastID)
            exchange = try await stream.client.exchange(endpoint, accept: Self.accept)
        } catch let error as RESTError where misses != nil {
            // A server that is being restarted is away, or its proxy answers for it.
            guard !error.isBreak else { return }
            refusals += 1
            guard [408, 429, 502, 503, 504].contains(error.status), refusals <= 4 else { throw error }
            return try await Task.sleep(for: error.response?.retryAfter ?? .zero)
        }
        let response = exchange.response
        guard response.status != 204 else {
            end = .success(())
            return
        }
        guard let framing = ItemParser.Framing(contentType: response.headers["Content-Type"]) else {
            throw exchange.error(
                .decoding, "the reply is \(response.headers["Content-Type"] ?? ""), which is not a stream")
        }
        (parser, refusals, misses) = (ItemParser(framing), 0, misses ?? 0)
        connection = Connection(exchange: exchange, pieces: response.content.makeAsyncIterator())
    }

    private func read() async throws {
        guard let (exchange, pieces) = connection.map({ ($0.exchange, $0.pieces) }) else { return }
        let (request, response) = (exchange.request, exchange.response)
        let piece: Data?
        do {
            piece = try await request.inTime { try await pieces.next() }
            // A sequence that is cancelled may simply end.
            try Task.checkCancellation()
        } catch {
            try Task.checkCancellation()
            let failure = error as? RESTError ?? RESTError(transport: error, in: request)
            guard canGoOn, failure.isBreak else { throw failure }
            connection = nil
            return
        }
        var items: [ItemParser.Item] = []
        let isWhole = Result {
            guard let piece else {
                let isCertain = response.content.count != nil || response.headers["Transfer-Encoding"] != nil
                return try parser.finish(isCertain: isCertain, to: &items)
            }
            connection?.received += Int64(piece.count)
            request.meter?.received(connection?.received ?? 0, of: response.content.count)
            try parser.feed(piece, to: &items)
            return true
        }
        retry = parser.retry.map { .milliseconds(min($0, 86_400_000)) } ?? retry
        try take(items, of: exchange)
        guard end == nil else { return }
        guard let isWhole = try? isWhole.get() else {
            throw exchange.error(.decoding, "item \(count + 1) of the stream, or a line of it, is larger than 16 MiB")
        }
        guard piece == nil else { return }
        connection = nil
        guard !canGoOn || parser.framing != .events else { return }
        guard isWhole else { throw exchange.error(.transport, "the stream was cut inside item \(count + 1)") }
        end = .success(())
    }

    private func take(_ items: [ItemParser.Item], of exchange: Exchange) throws {
        let isEvents = parser.framing == .events
        try parser.text.withUnsafeBytes { all in
            var fresh: [ItemParser.Item] = []
            for var item in items {
                let text = UnsafeRawBufferPointer(rebasing: all[item.range])
                if text.count <= 7, text.starts(with: "[DONE]".utf8), text.count == 6 || text[6] <= 0x20 {
                    end = .success(())
                    break
                }
                guard !isEvents || history.admit(id: item.id, text: text), item.hasData else { continue }
                (item.id, misses) = (history.lastID, 0)
                fresh.append(item)
            }
            var rest = fresh[...]
            while let item = rest.first {
                let values = decoder.decodePlain(rest, in: all)
                ready.values += values
                ready.events += rest.prefix(values.count)
                rest.removeFirst(max(values.count, 1))
                count += max(values.count, 1)
                guard values.isEmpty else { continue }
                let text = UnsafeRawBufferPointer(rebasing: all[item.range])
                do {
                    guard let value = try decoder.decode(text, name: item.name, isEvent: isEvents) else { continue }
                    ready.values.append(value)
                    ready.events.append(item)
                } catch {
                    let name = item.name.map { " (\($0.prefix(40).debugDescription))" } ?? ""
                    var reply = exchange.response
                    reply.body = Data(text)
                    let reason = item.name == "error" ? reply.reason.map { "; the server says: " + $0 } : nil
                    let message = "item \(count)\(name) of the stream cannot be read as \(Item.self): \(error)"
                    throw RESTError(
                        .decoding, message + (reason ?? ""), request: exchange.request, response: reply, cause: error)
                }
            }
        }
    }
}

extension RESTError {
    /// Whether the network failed, so that the same call may work later.
    package var isBreak: Bool { kind == .transport || kind == .timedOut || kind == .offline }

    /// Whether the call broke, or a proxy says that the server behind it is away.
    package var isServerAway: Bool { isBreak || (502...504).contains(status ?? 0) }
}
