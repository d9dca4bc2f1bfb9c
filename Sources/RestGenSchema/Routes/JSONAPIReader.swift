import RestGenJSON

/// Settles which bodies of an API in the style `jsonapi` are documents, and how their resource objects are laid out.
struct JSONAPIReader {
    let context: Context
    private var reporter: Reporter { context.reporter }

    /// Nil for a resource that is plain JSON.
    func type(of source: ResourceSource) -> String? {
        let node = source.form.entry("type")?.value
        guard source.conventions.style == .jsonapi else {
            if let node { reporter.error("a resource's 'type' needs 'style: jsonapi'", at: node.location) }
            return nil
        }
        if node?.isNone == true { return nil }
        let keys = source.conventions.keys
        return reporter.name(node, "a JSON:API type")
            ?? (keys == .asWritten ? .camelCase : keys).spell(source.resource.pluralName)
    }

    func apply(_ form: Form, conventions: Conventions, to route: inout Route) {
        guard conventions.style == .jsonapi else {
            if let node = form["type"] { reporter.error("a route's 'type' needs 'style: jsonapi'", at: node.location) }
            return
        }
        if route.wire.xml != nil { return reporter.error("XML does not go with 'style: jsonapi'", at: route.location) }
        var bodies = JSONAPILayout.Bodies()
        if let body = route.body, body.encoding == .json, body.envelope == nil {
            bodies.request = form["type"].flatMap { resource(ofType: $0, for: route) } ?? resource(in: body.type)
            if bodies.request == nil, route.kind != .custom { bodies.request = route.resource.flatMap(typed) }
        }
        if let result = route.result, !result.isRaw, !result.isStream, result.envelope == nil {
            bodies.reply = resource(in: result.type)
        }
        let data = JSONPath(key: "data")
        if bodies.request != nil { route.body?.envelope = data }
        if bodies.reply != nil {
            route.result?.envelope = data
            route.result?.mediaType = nil
        } else if let style = route.result?.pagination?.style, style != .cursor, route.result?.envelope == nil {
            // A bare list has no `links` and no `meta`.
            if case .body? = route.result?.pagination?.next { route.result?.pagination?.next = nil }
            if case .body? = route.result?.pagination?.total { route.result?.pagination?.total = nil }
        }
        guard bodies.request ?? bodies.reply != nil || route.resource.map({ typed($0) != nil }) ?? true else { return }
        (route.jsonAPI, route.fieldErrors) = (bodies, conventions.style.fieldErrors)
    }

    func layout(of resources: [ResourceSource]) -> JSONAPILayout {
        var layout = JSONAPILayout()
        for source in resources {
            guard let type = source.jsonAPIType else { continue }
            let key = source.keyField?.field
            layout.objects[source.id] = .init(
                model: source.id, type: type, key: key.map(member) ?? "id", isNumeric: isNumeric(key),
                relationships: source.resource.relations.compactMap { relationship($0, of: source) })
        }
        return layout
    }

    /// A relation is named on the wire as its key's field is, unless the schema declares that field without `from`.
    func name(of relation: Relation, in source: ResourceSource) -> String {
        guard let field = ownField(of: relation, in: source), field.field.role == .foreignKey || field.form.has("from"),
            case .key(let key)? = field.field.path.steps.first
        else { return source.conventions.keys.spell(relation.name) }
        return key
    }

    private func relationship(_ relation: Relation, of source: ResourceSource) -> JSONAPILayout.Relationship? {
        let targets: [(model: TypeID, word: String?)] =
            relation.alternatives.isEmpty
            ? [(relation.target, nil)] : relation.alternatives.map { ($0.target, $0.word) }
        // A key of a record that is plain JSON is an attribute.
        guard targets.allSatisfy({ typed($0.model) != nil }), let target = context.resources[relation.target] else {
            return nil
        }
        let field = ownField(of: relation, in: source)?.field
        let name = (field == nil ? relation.include?.word : nil) ?? name(of: relation, in: source)
        let back = target.resource.relations.first { $0.kind == .belongsTo && $0.foreignKey == relation.foreignKey }
        let typeField = relation.kind == .belongsTo ? relation.typeField : nil
        return .init(
            name: name, key: field.map(member) ?? name, field: field?.name,
            isMany: relation.kind != .belongsTo && relation.kind != .hasOne,
            isNumeric: isNumeric(target.keyField?.field), targets: targets,
            typeKey: typeField.flatMap { context.objects[source.id]?.fieldsByName[$0]?.field }.map(member),
            inverse: [.hasMany, .hasOne].contains(relation.kind) ? back.map { self.name(of: $0, in: target) } : nil)
    }

    private func ownField(of relation: Relation, in source: ResourceSource) -> FieldSource? {
        [.belongsTo, .keys].contains(relation.kind)
            ? context.objects[source.id]?.fieldsByName[relation.foreignKey] : nil
    }

    private func member(_ field: Field) -> String {
        if field.path.steps.count == 1, case .key(let key) = field.path.steps[0] { return key }
        reporter.error(
            "in JSON:API \(field.name.quoted) is an id or a relationship, so it cannot be at a nested path",
            at: field.location)
        return field.name
    }

    private func isNumeric(_ key: Field?) -> Bool { [.scalar(.int), .scalar(.int64)].contains(key?.shape.unwrapped) }

    private func typed(_ model: TypeID) -> TypeID? { context.resources[model]?.jsonAPIType == nil ? nil : model }

    /// The resource of which a type is one record or a list.
    private func resource(in type: TypeReference) -> TypeID? {
        switch context.api.resolved(type).unwrapped {
        case .named(let id), .list(.named(let id)): typed(id)
        default: nil
        }
    }

    private func resource(ofType node: Node, for route: Route) -> TypeID? {
        guard let type = reporter.text(node, "a JSON:API type") else { return nil }
        let all = context.resources.values.filter { $0.jsonAPIType == type }
        if let found = all.first(where: { $0.id == route.resource }) ?? all.min(by: { $0.index < $1.index }) {
            return found.id
        }
        let types = context.resources.values.compactMap(\.jsonAPIType).sorted()
        reporter.unknown("JSON:API type", type, among: types, at: node.location)
        return nil
    }
}
