import Foundation
import RestGenRuntime
import RestGenWire

/// A request's body, parsed and taken out of its envelope.
struct RequestContent {
    /// Nil if the request has no body.
    var value: JSONValue?
    /// Whether it came from a form, where every scalar is text.
    var isText: Bool = false

    /// `unwrap` is a serializer's replacement for the envelope.
    init(
        _ request: MockRequest, body: Blueprint.Body?, blueprint: Blueprint,
        unwrap: (@Sendable (JSONValue) throws -> JSONValue)?
    ) throws {
        guard let body, body.encoding != .raw, let first = request.body.first(where: { $0 > 0x20 }) else { return }
        let contentType = request.headers["Content-Type"] ?? ""
        let kind = contentType.lowercased()
        let whole: JSONValue
        if kind.hasPrefix("multipart/form-data") {
            (whole, isText) = (
                try FormData(multipart: request.body, contentType: contentType).tree(in: blueprint.forms), true
            )
        } else if kind.hasPrefix("application/x-www-form-urlencoded"), !"{[\"".utf8.contains(first) {
            // curl gives that type to whatever `-d` sends, so JSON under it is still read as JSON.
            (whole, isText) = (try FormData(urlEncoded: request.body).tree(in: blueprint.forms), true)
        } else {
            do {
                whole = try JSONValue(json: request.body)
            } catch {
                throw Refusal(malformedBody: error)
            }
        }
        // Rails takes a record without its envelope too.
        value = try unwrap?(whole) ?? body.envelope.flatMap { whole[$0] } ?? whole
        if isText { value = try value.map(FormPartDecoder(body: body, blueprint: blueprint).decoded) }
    }
}
