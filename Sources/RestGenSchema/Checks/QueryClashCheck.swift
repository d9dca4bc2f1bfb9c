/// Refuses a route with two query parameters of one wire name.
struct QueryClashCheck {
    let context: Context

    func run() {
        for resource in context.api.resources {
            for route in resource.routes { check(route, of: resource) }
        }
        for route in context.api.routes { check(route, of: nil) }
    }

    private func check(_ route: Route, of resource: Resource?) {
        let listQuery = route.takesListQuery ? resource?.listQuery : nil
        var uses: [(name: String?, use: String, location: SourceLocation)] = []
        for name in route.auth.parameters { uses.append((name, "'auth'", route.location)) }
        if let listQuery {
            // A route may declare the parameter of its pages itself.
            let place = route.result?.pagination?.parameter
            if !route.query.contains(where: { $0.wireName == place }) {
                uses.append((place, "pagination", route.location))
            }
            uses.append((listQuery.pageSizeParameter, "the page size", route.location))
            if let sort = listQuery.sort, let location = sort.options.first?.location {
                uses += [
                    (sort.parameter, "'sort'", location), (sort.directionParameter, "the sort direction", location),
                ]
            }
            uses += listQuery.filters.map { ($0.wireName, "the filter \($0.field.quoted)", $0.location) }
        }
        uses += ((listQuery?.parameters ?? []) + route.query).map {
            ($0.wireName, "the parameter \($0.name.quoted)", $0.location)
        }
        if route.takesListQuery || route.takesInclude {
            var parameters: Set<String> = []
            for relation in resource?.relations ?? [] {
                guard let name = relation.include?.parameter, parameters.insert(name).inserted else { continue }
                uses.append((name, "the include of \(relation.name.quoted)", relation.location))
            }
        }
        if route.kind == .action(.list), let batch = resource?.batch,
            let source = route.resource.flatMap({ context.resources[$0] }),
            !BatchReader(context: context, source: source).declared(in: route).contains(where: {
                $0.parameter == batch.parameter
            })
        {
            uses.append((batch.parameter, "'batch'", source.form["batch"]?.location ?? route.location))
        }
        var seen: [String: String] = [:]
        for case (let name?, let use, let location) in uses {
            if let first = seen.updateValue(use, forKey: name) {
                context.reporter.error("\(use) and \(first) both use the query parameter \(name.quoted)", at: location)
            }
        }
    }
}
