extension Blueprint {
    /// The field of a route's body that asks for its stream, as the route's recipe lays it out.
    package func flag(of route: Route) -> Field? {
        guard let name = route.result?.flagField, let body = route.body, case .named(let type) = body.shape.core,
            let object = object(type)
        else { return nil }
        return (body.recipe.flatMap { object.recipes[$0] } ?? object.fields).first { $0.name == name }
    }

    /// The routes that share a method and a path and differ in whether they stream, as indices into `routes`.
    package var streamTwins: [(whole: Int, stream: Int)] {
        var taken: Set<Int> = []
        return routes.indices.filter { routes[$0].result?.isStream == true }.compactMap { stream in
            let (method, outline) = (routes[stream].method, routes[stream].path.outline)
            let whole = routes.firstIndex {
                $0.result?.isStream != true && $0.method == method && $0.path.outline == outline
            }
            return whole.flatMap { taken.insert($0).inserted ? ($0, stream) : nil }
        }
    }
}

extension Blueprint.Reply {
    /// Whether the data of a server-sent event is the item itself, and not JSON.
    package var streamsText: Bool { shape == .scalar(.string) && envelope == nil }
}
