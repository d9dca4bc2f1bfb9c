import RestGenRuntime
import RestGenWire

extension Catalog {
    private static let inventedItemCount: Int = 3

    /// Whether a request that two routes match is for this one, which streams. Its flag says so, or else `Accept`.
    func isAsked(forStream route: Blueprint.Route, by request: MockRequest) -> Bool {
        let flag: String?
        if let name = route.result?.flagParameter {
            flag = request.form.texts(name).last
        } else if let field = blueprint.flag(of: route) {
            let body = try? RequestContent(request, body: route.body, blueprint: blueprint, unwrap: nil).value
            flag = body?[field.path].map { $0.string ?? $0.description }
        } else {
            return StreamFraming(mediaType: (request.headers["Accept"] ?? "").prefix { $0 != "," }) != nil
        }
        return ["true", "1"].contains(flag?.lowercased())
    }

    /// A finished stream of the route's example, or of synthesised items, with the ids 1, 2 and so on.
    func inventStream(_ result: Blueprint.Reply, of route: Blueprint.Route) -> EventLog {
        let items =
            route.example?.array
            ?? (1...Self.inventedItemCount).map { synthesizer.value(of: result.shape, named: route.name, salt: $0) }
        let log = EventLog()
        for (index, item) in items.enumerated() {
            log.append(.event(.init(value: item, id: String(index + 1), isLaidOut: route.example != nil)))
        }
        log.append(.end)
        return log
    }
}
