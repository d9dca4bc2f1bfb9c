extension Blueprint {
    /// Refuses what would send a reader of the blueprint out of bounds.
    func checkReferences() throws {
        for resource in resources { try check(resource) }
        for route in routes { try check(route) }
    }

    private func check(_ resource: Resource) throws {
        func fault(_ text: String) -> BlueprintError { .damaged("the resource '\(resource.name)' \(text)") }
        guard let object = object(resource.type) else { throw fault("has a type without fields") }
        let fields = Set(object.fields.map(\.name))
        let named =
            [resource.key].compactMap { $0 } + resource.parents.map(\.foreignKey)
            + resource.parents.compactMap(\.typeField) + resource.associations.compactMap(\.attributesField)
            + (resource.filters + (resource.sort?.options ?? [])).map(\.field)
        if let missing = named.first(where: { !fields.contains($0) }) { throw fault("has no field '\(missing)'") }
        for parent in resource.parents where resources[parent.resource].key == nil {
            throw fault("has a parent '\(parent.name)' that is no resource with a key")
        }
        for association in resource.associations {
            func links(_ child: Int?, by field: String?) -> Bool {
                child.map { resources[$0].parents.contains { $0.foreignKey == field } } ?? false
            }
            let isWhole =
                switch association.kind {
                case .belongsTo, .keys:
                    fields.contains(association.foreignKey) && resources[association.resource].key != nil
                case .hasMany, .hasOne: links(association.resource, by: association.foreignKey)
                case .through:
                    links(association.join, by: association.foreignKey)
                        && links(association.join, by: association.otherKey)
                }
            guard isWhole else { throw fault("has a relation '\(association.name)' without its foreign key") }
        }
    }

    private func check(_ route: Route) throws {
        func fault(_ text: String) -> BlueprintError { .damaged("the route \(route.method) \(route.path) \(text)") }
        guard route.placeholders.map(\.name) == route.path.placeholders else {
            throw fault("does not list its placeholders")
        }
        if let body = route.body, body.part != .value {
            guard case .named(let type) = body.shape.unwrapped, object(type) != nil else {
                throw fault("has a \(body.part.rawValue) of a type without fields")
            }
        }
        if route.kind == .custom, route.resource == nil { return }
        guard let index = route.resource else { throw fault("names no resource") }
        switch route.kind {
        case .nestedList(let parent), .nestedCreate(let parent):
            guard resources[index].parents.indices.contains(parent) else { throw fault("names no parent") }
        case .action, .custom: break
        }
    }
}
