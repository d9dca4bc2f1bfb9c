/// Finds routes that a server could not tell apart.
struct RouteClashCheck {
    private struct Address: Hashable {
        let method: Route.Method
        let port: Int?
        let parts: [PathTemplate.Part]
        /// A server picks between a stream and a whole reply by what the request asks for.
        var isStream: Bool
    }

    let context: Context

    func run() {
        var seen: [Address: Route] = [:]
        var reported: Set<[TypeID?]> = []
        var warned: Set<Address> = []
        for route in context.api.allRoutes where !route.path.parts.isEmpty {
            let address = Address(
                method: route.method, port: route.port, parts: route.path.outline,
                isStream: route.result?.isStream == true)
            guard let first = seen[address] else {
                seen[address] = route
                continue
            }
            let clash = "\(name(route)) and \(name(first)) are both \(route.method.rawValue) \(route.path)"
            if route.kind != .custom, first.kind != .custom, route.resource != first.resource {
                // Two resources on one path clash in every action, which is one fault.
                guard reported.insert([route.resource, first.resource]).inserted else { continue }
                context.reporter.error("\(clash); give one resource another 'path'", at: route.location)
            } else if differ(route, first) {
                // Two routes that each have a stream beside them are one clash.
                var whole = address
                whole.isStream = false
                if address.isStream, warned.contains(whole) { continue }
                warned.insert(address)
                context.reporter.warning("\(clash); a server cannot tell them apart by path", at: route.location)
            } else {
                context.reporter.error(clash, at: route.location)
            }
        }
    }

    /// Whether two routes at one address are different ways to call it, rather than a slip.
    private func differ(_ left: Route, _ right: Route) -> Bool {
        left.doc != right.doc || left.recipe != right.recipe || left.headers != right.headers
            || left.body?.content != right.body?.content
            || left.body?.encoding != right.body?.encoding || left.takesListQuery != right.takesListQuery
            || (left.query + left.headerParameters).map(\.wireName)
                != (right.query + right.headerParameters).map(\.wireName)
    }

    private func name(_ route: Route) -> String {
        context.api.fullName(of: route).quoted
    }
}
