import Foundation

/// The body formats of an API in the style `jsonapi`. `restgen generate` writes one into `<Name>Routes.swift`.
public struct RESTJSONAPIFormats: Sendable {
    /// By the name of a resource, and by `type`, which several resources may share.
    private let resources: [String: JSONAPIType]
    private let types: [String: JSONAPIType]
    private let routes: JSONValue?

    /// Reads the generator's JSON text, which describes the resource types and the routes that carry them.
    @_documentation(visibility: internal)
    public init(json: String) { self.init(try? JSONValue(parsing: json)) }

    package init(_ layout: JSONValue?) {
        let described = (layout?["resources"]?.object ?? [:]).map {
            ($0.key, JSONAPIType(name: $0.value["type"]?.string ?? $0.key, $0.value))
        }
        resources = Dictionary(described) { first, _ in first }
        types = Dictionary(described.map { ($1.name, $1) }) { first, _ in first }
        routes = layout?["routes"]
    }

    /// The format of a route, named as in `Post/list`.
    public func format(of route: String) -> any RESTBodyFormat {
        guard let route = routes?[route] else { return RESTJSONFormat() }
        return JSONAPIFormat(
            types: types, request: route["request"]?.string.flatMap { resources[$0] },
            reply: route["reply"]?.string.flatMap { resources[$0] }, repliesPlainly: route["plain"] == true,
            placeholder: route["id"]?.string)
    }
}
