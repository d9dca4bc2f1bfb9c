import RestGenRuntime

/// Replaces the schema's envelopes. A part that is nil is left to the mock's default serializer, and then to the schema.
public struct MockSerializer: Sendable {
    /// Makes the body of a reply out of one record.
    public var record: (@Sendable (JSONValue) throws -> JSONValue)?
    /// Makes the body of a reply out of a page of records. If it is an object, the page's own members are added.
    public var list: (@Sendable ([JSONValue]) throws -> JSONValue)?
    /// Finds the record in the body of a request.
    public var request: (@Sendable (JSONValue) throws -> JSONValue)?

    /// A serializer of the given parts.
    public init(
        record: (@Sendable (JSONValue) throws -> JSONValue)? = nil,
        list: (@Sendable ([JSONValue]) throws -> JSONValue)? = nil,
        request: (@Sendable (JSONValue) throws -> JSONValue)? = nil
    ) {
        (self.record, self.list, self.request) = (record, list, request)
    }

    package func backed(by other: MockSerializer) -> MockSerializer {
        MockSerializer(record: record ?? other.record, list: list ?? other.list, request: request ?? other.request)
    }
}
