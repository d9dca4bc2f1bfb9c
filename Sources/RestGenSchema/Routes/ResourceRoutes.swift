/// Builds a resource's routes: its actions, its nested routes and its custom ones.
struct ResourceRoutes {
    let context: Context
    let source: ResourceSource
    private var reporter: Reporter { context.reporter }

    /// Scopes come first for every resource, since a nested route needs its parent's.
    func resolveScope() {
        let location = source.form["path"]?.location ?? source.resource.location
        source.resource.scope = ParameterReader(
            context: context, owner: Owner(resource: source.id), keys: source.conventions.keys
        )
        .placeholders(in: source.resource.path, params: source.form["params"], known: [], role: .scope, at: location)
        guard let key = source.keyName, source.resource.path.placeholders.contains(key) else { return }
        reporter.error(
            "'path' is the collection's, and the key \(key.quoted) is added to it; remove or rename that placeholder",
            at: location)
        source.resource.path = PathTemplate([])
    }

    func resolve() {
        let entries = reporter.entries(source.form["routes"], "names to routes")
        var overrides = Dictionary(entries.map { ($0.key, $0) }) { first, _ in first }
        let reader = RouteReader(context: context, resource: source)
        let actions = actions(overrides: overrides)
        var routes: [Route] = []
        var listConventions = source.conventions
        for outline in actions.map(outline) + nestedOutlines(actions: actions) {
            let (route, conventions) = reader.standard(outline, override: overrides.removeValue(forKey: outline.name))
            if route.kind == .action(.list) { listConventions = conventions }
            routes.append(route)
        }
        routes += entries.filter { overrides[$0.key] != nil && Action(rawValue: $0.key) == nil }.map {
            reader.custom($0, conventions: source.conventions)
        }
        source.resource.listQuery = ListQueryReader(context: context, source: source).read(conventions: listConventions)
        for index in routes.indices where routes[index].takesListQuery {
            routes[index].wire.query += source.resource.listQuery.parameters.map(\.wire)
        }
        source.resource.routes = routes
    }

    private func actions(overrides: [String: Node.Entry]) -> [Action] {
        var chosen: [Action: SourceLocation] = [:]
        if let node = source.form["actions"] {
            for (_, item) in reporter.names(node, "an action") {
                if let action: Action = reporter.choice(item, "action") { chosen[action] = item.location }
            }
        } else {
            let standard: [Action] =
                source.keyName == nil ? [.get, .update] : [.list, .get, .create, .update, .delete]
            for action in standard { chosen[action] = source.resource.location }
        }
        for action in Action.allCases {
            if let entry = overrides[action.rawValue] { chosen[action] = entry.location }
        }
        if source.keyName == nil, let location = chosen.removeValue(forKey: .list) {
            reporter.error("\(source.resource.name.quoted) has no key, so it has no 'list'", at: location)
        }
        return Action.allCases.filter { chosen[$0] != nil }
    }

    private func outline(_ action: Action) -> RouteOutline {
        let model = TypeReference.named(source.id)
        let (method, body, result): (Route.Method, RouteBody.Content?, TypeReference?) =
            switch action {
            case .list: (.get, nil, .list(model))
            case .get: (.get, nil, model)
            case .create: (.post, .draft(source.id), model)
            case .update: (.patch, .patch(source.id), model)
            case .delete: (.delete, nil, nil)
            case .replace: (.put, .draft(source.id), model)
            case .exists: (.head, nil, nil)
            }
        let path = action == .list || action == .create ? source.resource.path : source.recordPath(source.keyName)
        return RouteOutline(
            name: action.rawValue, kind: .action(action), method: method, path: path, body: body, result: result,
            location: source.form["path"]?.location ?? source.resource.location)
    }

    /// Nesting that is only inherited follows `actions`; nesting that a relation asks for always adds both routes.
    private func nestedOutlines(actions: [Action]) -> [RouteOutline] {
        source.links.enumerated().flatMap { index, link -> [RouteOutline] in
            let asked = reporter.bool(link.form["nested"])
            guard asked ?? source.conventions.isNested, source.keyName != nil,
                let (path, parameters) = nestedPath(link, isAsked: asked == true)
            else { return [] }
            let name = routeName(of: link)
            var outlines: [RouteOutline] = []
            if asked == true || actions.contains(.list) {
                outlines.append(
                    RouteOutline(
                        name: "listBy\(name)", kind: .nestedList(parent: index),
                        method: .get,
                        path: path, parameters: parameters, result: .list(.named(source.id)), location: link.location))
            }
            if asked == true || actions.contains(.create) {
                outlines.append(
                    RouteOutline(
                        name: "createFor\(name)", kind: .nestedCreate(parent: index),
                        method: .post, path: path, parameters: parameters, body: .draft(source.id),
                        result: .named(source.id), location: link.location))
            }
            return outlines
        }
    }

    /// The routes of a polymorphic link are named by the parent, and by the link too where that is not enough.
    private func routeName(of link: ResourceSource.Link) -> String {
        func short(_ link: ResourceSource.Link) -> String {
            Words.capitalized(link.word == nil ? link.name : link.parent.resource.name)
        }
        let isShared = link.word != nil && source.links.contains { $0 !== link && short($0) == short(link) }
        return (isShared ? Words.capitalized(link.name) : "") + short(link)
    }

    private func nestedPath(_ link: ResourceSource.Link, isAsked: Bool) -> (PathTemplate, [PathParameter])? {
        let parent = link.parent
        guard let key = parent.resource.key, source.hasPath, parent.hasPath else { return nil }
        let own = source.resource.path.description.split(separator: "/").last.map(String.init) ?? ""
        var segment: String? = own.isEmpty || own.utf8.contains(0x7B) ? nil : own
        // Several links to one parent cannot all end in the collection's name.
        let twins = source.links.filter {
            $0.parent === parent && $0.form["nested"]?.bool ?? source.conventions.isNested
        }
        if twins.count > 1 || segment == nil {
            let named = link.inverseName.map { Words.split($0).joined(separator: "_").lowercased() }
            segment = named.flatMap { $0.isEmpty ? nil : try? PathTemplate.escaped(Array($0.utf8)) }
        }
        guard let segment, !parent.resource.path.placeholders.contains(link.fieldName) else {
            if isAsked {
                reporter.error(
                    "the nested path of \(link.name.quoted) needs a name of its own; give \(parent.resource.name.quoted) "
                        + "a 'hasMany' with 'via: \(link.name)'", at: link.location)
            }
            return nil
        }
        var path = parent.recordPath(link.fieldName).appending(segment: .literal(segment))
        if source.resource.path.description.hasSuffix("/") { path.append(.literal("/")) }
        // A resource whose own path is already under its parent needs no second route there.
        if path.outline == source.resource.path.outline { return nil }
        let outer = parent.resource.scope.filter { outer in !source.resource.scope.contains { $0.name == outer.name } }
            .map {
                PathParameter(
                    name: $0.name, swiftName: $0.swiftName, type: $0.type, role: .other, doc: $0.doc,
                    location: $0.location)
            }
        return (
            path,
            [PathParameter(name: link.fieldName, type: key.type, role: .parentKey, location: link.location)] + outer
        )
    }
}
