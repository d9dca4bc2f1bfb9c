import RestGenWire

/// A request with the route that it matches. It keeps to the resources that there were when it arrived.
package final class RoutedRequest: Sendable {
    /// With the values of the route's placeholders.
    package let request: MockRequest
    let catalog: Catalog
    let match: Result<Router.Match, Refusal>
    let prepared: PreparedRoute?

    init(_ request: MockRequest, in catalog: Catalog) {
        var request = request
        if catalog.blueprint.forms == .php, let method = request.methodInForm { request.method = method }
        do {
            var found = try catalog.router.match(request.method, request.path)
            if let (whole, stream) = catalog.streamTwins.first(where: { [$0.whole, $0.stream].contains(found.route) }) {
                let wanted = catalog.isAsked(forStream: catalog.routes[stream].route, by: request) ? stream : whole
                found = try catalog.router.match(request.method, request.path, only: wanted)
            }
            (match, prepared, request.parameters) = (.success(found), catalog.routes[found.route], found.values)
        } catch {
            (match, prepared, request.parameters) = (.failure(error), nil, [:])
        }
        request.stream = prepared?.route.result.flatMap { $0.isStream ? ($0, catalog) : nil }
        (self.request, self.catalog) = (request, catalog)
    }

    package var route: Blueprint.Route? { prepared?.route }
    package var resource: String? { prepared?.table?.name }
    /// Such as `Post.get`.
    package var name: String? { prepared?.name }

    /// What its body format is looked up by. Where no route matched, the API's first route lends its own.
    package var formatKey: String? { (route ?? catalog.blueprint.routes.first).map(catalog.blueprint.formatKey) }

    /// The error for a body that cannot be parsed.
    package func malformed(_ cause: any Error) -> any Error { Refusal(malformedBody: cause) }

    /// Another request in this one's place.
    package func replaced(by request: MockRequest) -> RoutedRequest { RoutedRequest(request, in: catalog) }

    /// Whether this is a spelling of the request's path.
    package func hasPath(_ path: String) -> Bool { catalog.router.isSame(path, request.path) }

    /// An error as the API writes it.
    package func response(for error: any Error) -> RESTResponse {
        ErrorReply(route: route, catalog: catalog).response(for: error)
    }

    package func response(status: Int, message: String, headers: RESTHeaders) -> RESTResponse {
        response(for: Refusal(status: status, message: message, headers: headers))
    }
}
