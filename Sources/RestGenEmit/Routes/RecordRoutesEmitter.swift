import RestGenSchema

/// What a live store needs of a resource's routes: how to make the standard ones, and what each does to a record.
struct RecordRoutesEmitter {
    let group: RouteGroup
    let names: SwiftNames

    /// Null for the API's own routes.
    var context: TemplateValue {
        guard let resource = group.resource else { return .null }
        let model = names.types[resource.model]
        let scope =
            group.scope.isEmpty
            ? "" : "scope: [\(group.scope.map { Identifier.escaped($0.name) }.joined(separator: ", "))]"
        let hasQuery = resource.routes.contains { $0.kind == .action(.list) && $0.takesListQuery }
        let lines = ["RESTResourceRoutes(\(scope))"] + group.routes.compactMap(maker).map { "    " + $0 }
        return [
            "model": .string(model), "hasQuery": .bool(hasQuery), "isScoped": .bool(!group.scope.isEmpty),
            "lines": .list(lines.map(TemplateValue.string)),
        ]
    }

    /// The modifiers of an endpoint that say what it does.
    static func effects(of shape: RouteCase, _ names: SwiftNames) -> [String] {
        let route = shape.route
        guard let model = route.resource else { return [] }
        let key = shape.arguments.first { $0.role == .key }?.variable ?? ""
        let hasRecords = hasRecords(route, names)
        let rest = hasRecords ? [] : [".repliesWithoutRecord()"]
        switch route.kind {
        case .action(.list), .action(.get), .nestedList: return hasRecords ? [".reads(\(key))"] : []
        case .action(.create), .nestedCreate:
            let repeats = route.idempotency.map {
                [".idempotent(by: \(StringLiteral.quoted($0.header)), lifetime: \($0.lifetime))"]
            }
            return [".creates()"] + rest + (repeats ?? [])
        case .action(.update), .action(.replace): return [".updates(\(key))"] + rest
        case .action(.delete): return [".deletes(\(key))"]
        case .action(.exists): return []
        case .custom:
            // What a custom write does is not known, but it may change the record that it names.
            let isOwn = !key.isEmpty || names.api.resource(model)?.key == nil
            return isOwn && !route.method.isSafe ? [".updates(\(key))"] + rest : []
        }
    }

    private static func hasRecords(_ route: Route, _ names: SwiftNames) -> Bool {
        guard let model = route.resource, let result = route.result, !result.isStream else { return false }
        let type = names.api.resolved(result.type).unwrapped
        return type == .named(model) || type == .list(.named(model))
    }

    /// Nil if the route is not a standard one, or needs an argument that a store could not give.
    private func maker(for shape: RouteCase) -> String? {
        let route = shape.route
        let method: String
        switch route.kind {
        case .action(.list) where route.takesListQuery && Self.hasRecords(route, names): method = "list"
        case .action(.get) where Self.hasRecords(route, names): method = "get"
        case .action(.create) where route.body != nil: method = "create"
        case .action(.update) where route.resource.map(RouteBody.Content.patch) == route.body?.content:
            method = "update"
        case .action(.delete) where route.body == nil: method = "delete"
        case .nestedList where Self.hasRecords(route, names):
            guard let model = route.resource, let relation = names.api.parent(of: route) else { return nil }
            let name = names.field(relation.foreignKey, of: model) + (relation.typeWord.map { " " + $0 } ?? "")
            method = "list(by: \(StringLiteral.quoted(name)))"
        default: return nil
        }
        let isKeyed = ["get", "update", "delete"].contains(method)
        let given = shape.arguments.filter { argument in
            switch argument.source {
            case .path(let parameter): parameter.role == (isKeyed ? .key : .parentKey)
            case .listQuery: method == "list"
            case .body: method == "create" || method == "update"
            case .query, .header, .include: false
            }
        }
        let isSingleton = isKeyed && group.resource?.key == nil
        guard given.count == (method == "update" ? 2 : 1) - (isSingleton ? 1 : 0),
            shape.arguments.allSatisfy({ argument in
                argument.role == .scope || argument.defaultValue != nil || given.contains { $0.name == argument.name }
            })
        else { return nil }
        let parameters = (isSingleton ? ["_: String"] : []) + given.map { "\($0.variable): \($0.type)" }
        let call = shape.call { argument in
            argument.role == .scope || given.contains { $0.name == argument.name } ? argument.variable : nil
        }
        return ".\(method) { (\(parameters.joined(separator: ", "))) in \(call) }"
    }
}
