import Foundation

/// How one route's bodies are written on the wire.
///
/// Models, envelopes, pages and errors are read from JSON. A format turns its own documents into that JSON and back, so
/// nothing else knows of it. Plugins and transports see the documents. A client writes requests and reads the rest, and
/// a mock does the reverse.
public protocol RESTBodyFormat: Sendable {
    /// The `Content-Type` of such a body. A reply's is also what a request accepts.
    func mediaType(of role: RESTBodyRole) -> String

    /// The JSON text that a body stands for. `contentType` is the header that came with it.
    func json(from body: Data, contentType: String?, as role: RESTBodyRole) throws -> Data

    /// The body that stands for some JSON text.
    func body(from json: Data, as role: RESTBodyRole) throws -> Data

    /// The format for one request, given the values of its path's placeholders, which some formats repeat in the body.
    func addressed(by values: [String: String]) -> any RESTBodyFormat
}

extension RESTBodyFormat {
    /// The format itself.
    public func addressed(by values: [String: String]) -> any RESTBodyFormat { self }
}
