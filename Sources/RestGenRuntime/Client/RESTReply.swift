import Foundation

/// The result of a call, with the status and the headers that came with it.
///
/// Generated code adds a typed property for each header that the routes of the calling client declare.
public struct RESTReply<RESTCaller, RESTResult> {
    /// What the call returned.
    public let value: RESTResult
    /// The status of the last reply.
    public let status: Int
    /// The headers of the last reply.
    public let headers: RESTHeaders

    /// Reads a header as a scalar, an enum, a list joined by commas, or JSON text. Nil if the reply lacks it.
    public func header<Value: RESTValue>(_ name: String, as type: Value.Type = Value.self) throws -> Value? {
        guard let text = headers[name] else { return nil }
        let items = text.split(separator: ",").map { $0.trimmingCharacters(in: .whitespaces) }
        // A header does not say whether `7` is text or a number, so the type decides.
        let readings = [
            JSONValue.string(text).description, text, JSONValue.array(items.map(JSONValue.string)).description,
            "[\(text)]",
        ]
        for json in readings {
            if let value = try? WireCoding.decode(type, from: Data(json.utf8), at: nil, recipe: nil) { return value }
        }
        throw RESTError(.decoding, "the reply's header '\(name)' cannot be read as \(type)")
    }
}

extension RESTReply: Sendable where RESTResult: Sendable {}

extension RESTService {
    /// Makes a call, and gives its result with the reply's headers: `try await blog.posts.withReply { try await $0.list() }`.
    ///
    /// If `call` makes several requests, the headers are those of the last.
    public nonisolated(nonsending) func withReply<Value>(
        _ call: nonisolated(nonsending) (Self) async throws -> Value
    ) async throws -> RESTReply<Self, Value> {
        let latest = Locked<RESTResponse?>(nil)
        var copy = self
        copy.client.lastReply = latest
        let value = try await call(copy)
        guard let last = latest.withLock({ $0 }) else {
            throw RESTError(.invalidRequest, "there is no reply, since no request was made with the client passed in")
        }
        return RESTReply(value: value, status: last.status, headers: last.headers)
    }
}
