extension MockServer {
    /// Takes over a resource's stream route, in place of any controller of it.
    public func stream<Item: RESTValue>(_ item: Item.Type, for action: MockAction, of model: any RESTModel.Type) throws
        -> MockStream<Item>
    {
        try stream(item, for: action, of: "\(model)")
    }

    /// Takes over a stream route, in place of any controller of it: clients get what you send, and nothing else.
    ///
    /// Requests are checked as before. Throws a `MockError` if no route of this name returns a stream.
    public func stream<Item: RESTValue>(_ item: Item.Type, for action: MockAction, of resource: String? = nil) throws
        -> MockStream<Item>
    {
        let blueprint = backend.blueprint
        let routes = blueprint.routes.filter { $0.result?.isStream == true }.map { route in
            MockSettings.RouteKey(resource: route.resource.map { blueprint.resources[$0].name }, route: route.name)
        }
        let wanted = MockSettings.RouteKey(resource: resource.map(backend.schemaName), route: action.name)
        guard routes.contains(wanted) else {
            func name(_ key: MockSettings.RouteKey) -> String {
                "'\(key.route)'" + (key.resource.map { " of \($0)" } ?? "")
            }
            let known = routes.isEmpty ? "none" : routes.map(name).joined(separator: ", ")
            throw MockError("the mock has no stream route \(name(wanted)); it has \(known)")
        }
        let stream = MockStream<Item>()
        handle(action, of: resource) { request, next in
            var fresh = request
            fresh.headers["Last-Event-ID"] = nil
            let usual = try await next(fresh)
            return usual.isSuccess ? stream.response(to: request, status: usual.status, headers: usual.headers) : usual
        }
        return stream
    }
}
