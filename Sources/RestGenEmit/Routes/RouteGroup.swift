import RestGenSchema

/// The routes of one resource or group, or the API's loose ones, with the names of their enum, their client and its members.
final class RouteGroup {
    let resource: Resource?
    let enumName: String
    let clientName: String
    /// The placeholders that the client holds, in order.
    let scope: [(name: String, type: String)]
    let routes: [RouteCase]
    /// The identifier of each of the resource's relations.
    let relations: [String]
    /// For the API's own client, the member that gives each resource's client, and then each group's.
    let accessors: [String]
    /// Every member of the client, so that derived ones such as `allPosts` can keep clear.
    var members: NameScope

    init(_ resource: Resource?, group: Group? = nil, routes all: [Route], names: SwiftNames) {
        let api = names.api
        self.resource = resource
        let generated =
            resource.flatMap { names.types.resources[$0.model] } ?? group.flatMap { names.types.groups[$0.name] }
        let enumName = generated?.routes ?? names.types.routes
        self.enumName = enumName
        clientName = generated?.client ?? names.types.client

        // In a script without capitals, a member could hide the type that it is named like.
        var members = NameScope(reserved: names.reservedInClients)
        let actions = all.filter { if case .action = $0.kind { $0.swiftName == nil } else { false } }.map(\.name)
        members.reserve(
            actions + (actions.contains("list") ? ["all"] : []) + (actions.contains("update") ? ["save"] : []))
        let others = all.filter { !actions.contains($0.name) }
        var routeNames = members.assign(
            others.map { .init(name: $0.name, override: $0.swiftName, location: $0.location) })[...]
        let placeholders = resource?.scope ?? []
        let scopeNames = members.assign(
            placeholders.map { .init(name: $0.name, override: $0.swiftName, location: $0.location) })
        scope = zip(scopeNames, placeholders).map { ($0, names.spelling($1.type)) }
        relations = members.assign(
            (resource?.relations ?? []).map { .init(name: $0.name, override: $0.swiftName, location: $0.location) })
        let isRoot = resource == nil && group == nil
        let resourceAccessors = Self.accessors(of: isRoot ? api.resources : [], in: &members, api: api)
        let resourceNames = Set(resourceAccessors)
        accessors =
            resourceAccessors
            + members.assign(
                (isRoot ? api.groups : []).map { group in
                    let usual = Identifier.lowerCamel(group.swiftName ?? group.name)
                    return .init(
                        name: group.swiftName ?? group.name,
                        preferred: resourceNames.contains(usual) ? usual + "Routes" : nil, location: group.location)
                })
        let held = Dictionary(zip(placeholders.map(\.name), scopeNames)) { first, _ in first }
        routes = all.map { route in
            let name = actions.contains(route.name) ? route.name : routeNames.popFirst() ?? route.name
            return RouteCase(route, owner: enumName, name: name, scope: held, names: names)
        }
        names.diagnostics += members.diagnostics
        self.members = members
    }

    /// Resources share an accessor if one of them asks for it and their scopes have other labels.
    private static func accessors(of resources: [Resource], in members: inout NameScope, api: API) -> [String] {
        var requests: [NameScope.Request] = []
        var sharers: [String: (request: Int, scopes: Set<[String]>)] = [:]
        let asked = Set(resources.compactMap(\.accessor).map(Identifier.lowerCamel))
        let positions = resources.map { resource -> Int in
            let own = api[resource.model].swiftName.map { resource.key == nil ? $0 : Inflector.plural($0) }
            let name = resource.accessor ?? own ?? resource.pluralName
            let usual = Identifier.lowerCamel(name)
            let labels = resource.scope.map { $0.swiftName ?? Identifier.lowerCamel($0.name) }
            if asked.contains(usual) {
                if sharers[usual]?.scopes.insert(labels).inserted == true, let shared = sharers[usual] {
                    return shared.request
                }
                sharers[usual] = sharers[usual] ?? (requests.count, [labels])
            }
            requests.append(.init(name: name, location: resource.location))
            return requests.count - 1
        }
        let names = members.assign(requests)
        return positions.map { names[$0] }
    }

    func route(named name: String) -> RouteCase? { routes.first { $0.route.name == name } }

    /// The client's own value of a placeholder.
    func held(_ placeholder: String) -> String? {
        resource?.scope.firstIndex { $0.name == placeholder }.map { Identifier.escaped(scope[$0].name) }
    }
}
