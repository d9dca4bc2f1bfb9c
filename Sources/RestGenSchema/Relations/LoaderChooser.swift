/// Picks the routes that load each relation of a resource.
struct LoaderChooser {
    let context: Context
    let source: ResourceSource

    func choose() { source.resource.relations = source.resource.relations.map(withLoaders) }

    private func withLoaders(_ relation: Relation) -> Relation {
        var relation = relation
        switch relation.kind {
        case .belongsTo, .keys:
            let fields = [relation.foreignKey, relation.typeField].compactMap { $0 }
            guard fields.allSatisfy({ isOnModel($0, of: source.id) }) else { break }
            relation.loader = relation.alternatives.isEmpty ? get(relation.target) : nil
            for index in relation.alternatives.indices {
                relation.alternatives[index].loader = get(relation.alternatives[index].target)
            }
        case .hasMany, .hasOne:
            relation.loader = list(relation.target, by: relation.foreignKey, typeField: relation.typeField)
        case .through:
            guard var join = relation.join else { break }
            let isReadable = isOnModel(join.otherKey, of: join.model)
            join.loader = isReadable ? list(join.model, by: join.ownKey, typeField: nil) : nil
            (relation.join, relation.loader) = (join, join.loader == nil ? nil : get(relation.target))
            guard join.loader == nil, !context.reporter.hasErrors else { break }
            let advice =
                isReadable
                ? "a 'list' with 'filters: [\(join.ownKey)]', or a nested route"
                : "a \(join.otherKey.quoted) that is not 'writeOnly'"
            context.reporter.warning(
                "\(relation.name.quoted) cannot be loaded; give \(context.api[join.model].name.quoted) \(advice)",
                at: relation.location)
        }
        return relation
    }

    private func get(_ model: TypeID) -> Relation.Loader? {
        guard let route = reachable(model)?.resource.route(for: .get), serves(route, role: .key, giving: .named(model))
        else { return nil }
        return .get(route: route.name)
    }

    private func list(_ model: TypeID, by foreignKey: String, typeField: String?) -> Relation.Loader? {
        guard let child = reachable(model) else { return nil }
        let kind = child.links.firstIndex { $0.fieldName == foreignKey && $0.parent === source }
            .map(Blueprint.Route.Kind.nestedList)
        if let route = child.resource.routes.first(where: { $0.kind == kind }),
            serves(route, role: .parentKey, giving: .list(.named(model)))
        {
            return .nested(route: route.name)
        }
        let filters = child.resource.listQuery.filters.map(\.field)
        guard filters.contains(foreignKey), typeField.map(filters.contains) ?? true,
            let route = child.resource.route(for: .list), serves(route, role: nil, giving: .list(.named(model)))
        else { return nil }
        return .filter(route: route.name, field: foreignKey)
    }

    private func isOnModel(_ field: String, of model: TypeID) -> Bool {
        context.objects[model]?.fieldsByName[field]?.field.isOnModel == true
    }

    /// The resource, if its path needs no placeholder that the source's lacks.
    private func reachable(_ model: TypeID) -> ResourceSource? {
        context.resources[model].flatMap { $0.resource.scope.allSatisfy(isInScope) ? $0 : nil }
    }

    private func isInScope(_ parameter: PathParameter) -> Bool {
        source.resource.scope.contains {
            $0.name == parameter.name && context.api.resolved($0.type) == context.api.resolved(parameter.type)
        }
    }

    /// Whether the route can be called with the source's scope and a key in `role` alone, and gives `type`.
    private func serves(_ route: Route, role: Blueprint.Placeholder.Role?, giving type: TypeReference) -> Bool {
        route.result.map { context.api.resolved($0.type).unwrapped } == type && route.body == nil
            && (role == nil || route.pathParameters.contains { $0.role == role })
            && route.pathParameters.allSatisfy { $0.role == role || isInScope($0) }
            && (route.query + route.headerParameters).allSatisfy { $0.type.isOptional || $0.defaultValue != nil }
    }
}
