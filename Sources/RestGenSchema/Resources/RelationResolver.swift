/// Pairs each `belongsTo` with its foreign key and its inverses, and picks the routes that load them.
struct RelationResolver {
    let context: Context
    private var reporter: Reporter { context.reporter }

    func link(_ resources: [ResourceSource]) {
        for source in resources {
            source.resource.relations = source.links.compactMap { belongsTo($0, of: source) }
        }
        for source in resources {
            var names = Set(source.links.map(\.name))
            for (key, kind) in [("hasMany", Relation.Kind.hasMany), ("hasOne", .hasOne)] {
                for entry in reporter.entries(source.form[key], "names to resources") {
                    if !names.insert(entry.key).inserted {
                        reporter.error("there is already a relation named \(entry.key.quoted)", at: entry.location)
                    } else if let relation = inverse(entry, kind: kind, of: source) {
                        source.resource.relations.append(relation)
                    }
                }
            }
        }
    }

    private func belongsTo(_ link: ResourceSource.Link, of source: ResourceSource) -> Relation? {
        guard let field = context.objects[source.id]?.fieldsByName[link.fieldName] else { return nil }
        guard let key = link.parent.resource.key else {
            reporter.error(
                "\(link.parent.resource.name.quoted) has no key, so nothing can belong to it", at: link.location)
            source.hasFaultyLink = true
            return nil
        }
        link.field = field
        let type = field.field.type
        if field.parent == nil {
            if !context.isUnknown(type), !context.isUnknown(key.type),
                context.api.resolved(type).unwrapped != context.api.resolved(key.type)
            {
                reporter.error(
                    "\(link.fieldName.quoted) is \(context.quoted(type)), but the key of "
                        + "\(link.parent.resource.name.quoted) is \(context.quoted(key.type))", at: field.field.location
                )
            }
            for entry in ["from", "optional"].compactMap(link.form.entry) {
                reporter.error(
                    "\(link.fieldName.quoted) is a declared field, so '\(entry.key)' goes there", at: entry.location)
            }
        }
        link.onDelete =
            reporter.choice(link.form["onDelete"], "'onDelete' rule") ?? (type.isOptional ? .nullify : .restrict)
        if link.onDelete == .nullify, !type.isOptional {
            reporter.error(
                "'nullify' needs \(link.name.quoted) to be optional",
                at: link.form["onDelete"]?.location ?? link.location)
        }
        source.resource.parents.append(
            .init(name: link.name, resource: link.parent.index, foreignKey: link.fieldName, onDelete: link.onDelete))
        return Relation(
            name: link.name, swiftName: reporter.name(link.form["swiftName"]), kind: .belongsTo, target: link.parent.id,
            foreignKey: link.fieldName, isOptional: type.isOptional, onDelete: link.onDelete,
            doc: reporter.text(link.form["doc"]), location: link.location)
    }

    private func inverse(_ entry: Node.Entry, kind: Relation.Kind, of source: ResourceSource) -> Relation? {
        let form =
            entry.value.entries == nil ? Form("resource", entry.value) : Form(entry.value, .inverse, reporter: reporter)
        guard let child = ResourceReader(context: context).target(of: entry, form: form).resource else { return nil }
        var links = child.links.filter { $0.parent === source }
        let (childName, parentName) = (child.resource.name.quoted, source.resource.name.quoted)
        if let node = form["via"], let via = reporter.text(node), !links.isEmpty {
            let names = links.map(\.name)
            links = links.filter { $0.name == via || $0.fieldName == via }
            if links.isEmpty {
                if !child.hasFaultyLink {
                    reporter.unknown("'belongsTo'", via, context: " of \(childName)", among: names, at: node.location)
                }
                return nil
            }
        }
        guard let link = links.first, links.count == 1 else {
            if !links.isEmpty {
                reporter.missing(
                    "\(childName) belongs to \(parentName) in several ways; choose \(links.map(\.name).alternatives) with 'via'",
                    in: form, at: entry.location)
            } else if !child.hasFaultyLink, !child.form.isFaulty {
                reporter.error(
                    "\(entry.key.quoted) needs \(childName) to have a 'belongsTo' that names \(parentName)",
                    at: entry.location)
            }
            return nil
        }
        guard let field = link.field else { return nil }
        if let index = child.resource.parents.firstIndex(where: { $0.name == link.name }) {
            let wereAllOne = link.inverseName == nil || child.resource.parents[index].hasOneChild
            child.resource.parents[index].hasOneChild = wereAllOne && kind == .hasOne
        }
        link.inverseName = link.inverseName ?? entry.key
        return Relation(
            name: entry.key, swiftName: reporter.name(form["swiftName"]), kind: kind, target: child.id,
            foreignKey: link.fieldName, isOptional: field.field.type.isOptional, onDelete: link.onDelete,
            doc: reporter.text(form["doc"]), location: entry.location)
    }

    func chooseLoaders(_ resources: [ResourceSource]) {
        for source in resources {
            source.resource.relations = source.resource.relations.map { relation in
                var relation = relation
                relation.loader = context.resources[relation.target].flatMap {
                    loader(for: relation, of: source, target: $0)
                }
                return relation
            }
        }
    }

    private func loader(for relation: Relation, of source: ResourceSource, target: ResourceSource) -> Relation.Loader? {
        let scope = source.resource.scope
        func isInScope(_ parameter: PathParameter) -> Bool {
            scope.contains {
                $0.name == parameter.name && context.api.resolved($0.type) == context.api.resolved(parameter.type)
            }
        }
        /// Whether the route can be called with the source's scope and a key in `role` alone, and gives `type`.
        func serves(_ route: Route, role: Blueprint.Placeholder.Role?, giving type: TypeReference) -> Bool {
            route.result.map { context.api.resolved($0.type).unwrapped } == type && route.body == nil
                && (role == nil || route.pathParameters.contains { $0.role == role })
                && route.pathParameters.allSatisfy { $0.role == role || isInScope($0) }
                && (route.query + route.headerParameters).allSatisfy { $0.type.isOptional || $0.defaultValue != nil }
        }
        guard target.resource.scope.allSatisfy(isInScope) else { return nil }
        let model = TypeReference.named(target.id)
        if relation.kind == .belongsTo {
            guard let route = target.resource.route(for: .get), serves(route, role: .key, giving: model),
                context.objects[source.id]?.fieldsByName[relation.foreignKey]?.field.isOnModel == true
            else { return nil }
            return .get(route: route.name)
        }
        let kind = target.links.firstIndex { $0.fieldName == relation.foreignKey }.map(Blueprint.Route.Kind.nestedList)
        if let route = target.resource.routes.first(where: { $0.kind == kind }),
            serves(route, role: .parentKey, giving: .list(model))
        {
            return .nested(route: route.name)
        }
        guard target.resource.listQuery.filters.contains(where: { $0.field == relation.foreignKey }),
            let route = target.resource.route(for: .list), serves(route, role: nil, giving: .list(model))
        else { return nil }
        return .filter(route: route.name, field: relation.foreignKey)
    }
}
