import RestGenSchema

/// The context of the `Routes` template: the API's client, and a client and a route enum for each resource.
struct RoutesEmitter {
    private let names: SwiftNames
    private let endpoints: EndpointEmitter
    private let root: RouteGroup
    private let groups: [RouteGroup]
    /// Those of the schema's `groups`, which have no model.
    private let plainGroups: [RouteGroup]
    private let groupsByModel: [TypeID?: RouteGroup]

    init(names: SwiftNames, transformers: TransformerNames) {
        self.names = names
        endpoints = EndpointEmitter(names: names, transformers: transformers)
        let own = Dictionary(grouping: names.api.routes, by: \.group)
        root = RouteGroup(nil, routes: own[nil] ?? [], names: names)
        groups = names.api.resources.map { RouteGroup($0, routes: $0.clientRoutes, names: names) }
        plainGroups = names.api.groups.map { RouteGroup(nil, group: $0, routes: own[$0.name] ?? [], names: names) }
        groupsByModel = Dictionary(groups.map { ($0.resource?.model, $0) }) { first, _ in first }
    }

    var contents: Contents {
        let client = Section(list: "client", name: nil, weight: weight(of: root) + root.accessors.count) {
            var client = context(of: root, doc: names.api.doc ?? "The client of the \(names.types.api) API.")
            client["baseURL"] = names.api.baseURL.map { .string(StringLiteral.quoted($0)) } ?? .null
            client["accessors"] = .list(zip(root.accessors, groups + plainGroups).map(accessor))
            return [TemplateValue(client)]
        }
        let resources = groups.map { group in
            section(
                of: group, in: "resources", doc: "The calls of `\(group.resource.map { names.types[$0.model] } ?? "")`."
            )
        }
        let others = zip(plainGroups, names.api.groups).map {
            section(of: $0, in: "groups", doc: $1.doc ?? "The calls of \($1.name).")
        }
        return Contents(
            variables: ["client": [], "resources": [], "groups": [], "formats": []],
            sections: [client] + resources + others + FormatsEmitter(names: names).sections)
    }

    private func section(of group: RouteGroup, in list: String, doc: String) -> Section {
        Section(list: list, name: group.clientName, weight: weight(of: group)) {
            [TemplateValue(context(of: group, doc: doc))]
        }
    }

    private func weight(of group: RouteGroup) -> Int { 6 + 4 * group.routes.count }

    private func context(of group: RouteGroup, doc: String) -> [String: TemplateValue] {
        var methods = group.routes.flatMap { MethodEmitter(shape: $0, group: group, names: names).methods }
        let loaders = zip(group.resource?.relations ?? [], group.relations).map {
            LoaderEmitter(relation: $0, name: $1, group: group, groups: groupsByModel, names: names)
        }
        methods += loaders.flatMap(\.methods)
        return [
            "parents": .list(loaders.compactMap(\.parentEnum)),
            "name": .string(group.clientName), "doc": DocComment(doc).context,
            "scope": .list(
                group.scope.map { ["name": .string(Identifier.escaped($0.name)), "type": .string($0.type)] }),
            "methods": .list(methods.map { $0.context(access: names.access) }),
            "replyHeaders": ReplyHeaderEmitter(group: group, names: names).context,
            "record": RecordRoutesEmitter(group: group, names: names).context,
            "routes": group.routes.isEmpty ? .null : endpoints.context(of: group),
        ]
    }

    private func accessor(named name: String, _ group: RouteGroup) -> TemplateValue {
        let parameters = group.scope.map { "\(Identifier.escaped($0.name)): \($0.type)" }
        let values = ["client: client"] + group.scope.map { "\($0.name): \(Identifier.escaped($0.name))" }
        return [
            "name": .string(Identifier.escaped(name)), "type": .string(group.clientName),
            "parameters": .string(parameters.joined(separator: ", ")),
            "arguments": .string(values.joined(separator: ", ")),
        ]
    }
}
