/// A route that is wholly described by an endpoint, as generated routes are.
public protocol RESTEndpointRoute: RESTRoute, Sendable, CustomStringConvertible, CustomReflectable {
    /// The whole call; `method`, `path` and `requiresAuth` are read from it.
    var endpoint: RESTEndpoint { get }
}

extension RESTEndpointRoute {
    public var method: RESTMethod { endpoint.method }

    public var path: String { endpoint.path }

    public var requiresAuth: Bool { endpoint.requiresAuth }
}
