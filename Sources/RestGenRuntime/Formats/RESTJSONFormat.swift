import Foundation

/// The format of every route that names no other. It hands bodies on without reading them.
public struct RESTJSONFormat: RESTBodyFormat {
    /// It has nothing to set.
    public init() {}

    public func mediaType(of role: RESTBodyRole) -> String { "application/json" }

    public func json(from body: Data, contentType: String?, as role: RESTBodyRole) -> Data { body }

    public func body(from json: Data, as role: RESTBodyRole) -> Data { json }
}
