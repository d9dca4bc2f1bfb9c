/// The items of a reply, each as it arrives. Nothing is sent until it is iterated, and each iteration is a new call.
///
/// Leaving the loop or cancelling its task closes the connection. A GET whose events have ids goes on after its
/// connection has ended, until the server answers 204.
public struct RESTStream<Item: RESTValue>: AsyncSequence, Sendable {
    public typealias Element = Item

    package var client: RESTClient
    @RESTBox package private(set) var endpoint: RESTEndpoint
    var lastEventID: String?

    /// The same items, each with its event's id and name.
    public var events: Events { Events(stream: self) }

    /// The stream from after the event of this id, which it sends as `Last-Event-ID`.
    public func after(_ id: String?) -> RESTStream {
        var copy = self
        copy.lastEventID = id
        return copy
    }

    package func retyped<Other>(as type: Other.Type) -> RESTStream<Other> {
        RESTStream<Other>(client: client, endpoint: endpoint, lastEventID: lastEventID)
    }

    /// Reads to the end, and returns all the items.
    @inlinable
    public func collect() async throws -> [Item] {
        var items: [Item] = []
        for try await item in self { items.append(item) }
        return items
    }

    /// Holds the connection. It ends after throwing.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let reader: StreamReader<Item>
        @usableFromInline var values: [Item] = []
        fileprivate var events: [ItemParser.Item] = []
        @usableFromInline var index: Int = 0

        @inlinable
        public nonisolated(nonsending) mutating func next() async throws -> Item? {
            if index == values.count || Task.isCancelled { try await refill() }
            guard index < values.count else { return nil }
            index += 1
            return values[index - 1]
        }

        @usableFromInline
        nonisolated(nonsending) mutating func refill() async throws {
            (values, index) = ([], 0)
            (values, events) = try await reader.next()
        }
    }

    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(reader: StreamReader(self)) }

    /// A stream's items, each with its event's id and name.
    public struct Events: AsyncSequence, Sendable {
        public typealias Element = RESTEvent<Item>

        fileprivate let stream: RESTStream

        /// Holds the connection. It ends after throwing.
        public struct AsyncIterator: AsyncIteratorProtocol {
            fileprivate var items: RESTStream.AsyncIterator

            public nonisolated(nonsending) mutating func next() async throws -> RESTEvent<Item>? {
                guard let value = try await items.next() else { return nil }
                let event = items.events[items.index - 1]
                return RESTEvent(value: value, id: event.id, name: event.name)
            }
        }

        public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(items: stream.makeAsyncIterator()) }
    }
}

/// One item of a stream. Only server-sent events have an id and a name.
public struct RESTEvent<Item: RESTValue>: Hashable, Sendable {
    /// The event's data.
    public let value: Item
    /// The last id that the server has given, with this event or an earlier one.
    public let id: String?
    /// Nil if the event has no `event` line.
    public let name: String?
}

extension RESTClient {
    /// Reads the reply item by item: as server-sent events, JSON lines or a JSON sequence, by its media type.
    public func stream<Item: RESTValue>(_ route: any RESTEndpointRoute) -> RESTStream<Item> {
        RESTStream(client: self, endpoint: route.endpoint.with { $0.reception = .stream })
    }
}
