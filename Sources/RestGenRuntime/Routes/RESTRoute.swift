/// Something that a client can send. An enum, a struct or a class needs only a method and a path.
public protocol RESTRoute: SendableMetatype {
    /// It also decides whether ``RESTRetryPlugin`` repeats the call.
    var method: RESTMethod { get }
    /// Follows the path of the client's base URL. Escapes in it are kept, and a `?` starts the query.
    var path: String { get }
    /// Whether the client's credential is sent. True unless the route says otherwise.
    var requiresAuth: Bool { get }
    /// Adds a query, headers, a body or any other detail to the endpoint that the three properties make.
    func configure(_ endpoint: RESTEndpoint) -> RESTEndpoint
}

extension RESTRoute {
    public var requiresAuth: Bool { true }

    public func configure(_ endpoint: RESTEndpoint) -> RESTEndpoint { endpoint }

    package var resolvedEndpoint: RESTEndpoint {
        if let route = self as? any RESTEndpointRoute { return route.endpoint }
        var endpoint = RESTEndpoint()
        endpoint.method = method
        endpoint.template = PathTemplate(literal: path)
        endpoint.authNeed = requiresAuth ? .required : .never
        return configure(endpoint)
    }
}
