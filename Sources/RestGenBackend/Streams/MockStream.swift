import RestGenRuntime

/// A stream whose items a test or a controller sends. It is safe to use from any thread.
///
/// It keeps what it is sent. A client that connects gets all of that, or what follows its `Last-Event-ID`.
public struct MockStream<Item: RESTValue>: Sendable {
    private let log: EventLog = EventLog()

    /// A stream with no items yet, for a controller to answer with.
    public init() {}

    /// Sends an item to every client. Only server-sent events have an id and a name, which for a union is its variant's
    /// unless you give one.
    ///
    /// Throws a `MockError` if the stream has finished, or if the id or the name is not one line of text.
    public func send(_ item: Item, id: String? = nil, name: String? = nil) throws {
        for case (let label, let text?) in [("id", id), ("name", name)] where !EventWriter.isOneLine(text) {
            throw MockError("an event's \(label) cannot hold a line break or a null, as \(text.debugDescription) does")
        }
        let variant = (item as? any RESTUnion)?.restVariant.index
        guard log.append(.event(.init(value: try item.jsonValue(), id: id, name: name, variant: variant))) else {
            throw MockError("the stream has finished, so it takes no more items; make another")
        }
    }

    /// Ends the stream after the items sent so far. A client that has them all and connects again gets a 204.
    public func finish() { log.append(.end) }

    /// Drops the open connections, or else the next one, after the items sent so far. The stream itself goes on.
    public func cut() { log.append(.cut(through: nil)) }

    /// The reply that gives this stream to a request, in the format that it accepts.
    public func response(to request: MockRequest, status: Int = 200, headers: RESTHeaders = RESTHeaders())
        -> RESTResponse
    {
        var response = RESTResponse(status: status, headers: headers)
        log.stream(into: &response, for: request)
        return response
    }
}
