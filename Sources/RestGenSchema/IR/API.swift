// The IR holds the values of the wire model.
@_exported import RestGenWire

/// A whole schema, resolved and checked. Names are the schema's own; none is a Swift identifier yet.
package struct API: Sendable {
    package enum Access: String, CaseIterable, Sendable {
        case `public`, `internal`
    }

    /// `api.name` as written, or the file's name in UpperCamelCase.
    package var name: String
    package var doc: String?
    /// An absolute `http` or `https` URL.
    package var baseURL: String?
    /// Goes before every generated type's name; empty for none.
    package var prefix: String = ""
    package var access: Access = .public
    /// The zone of a time that has no offset, if it is not UTC.
    package var timeZone: String?
    /// Modules to import, each a plain dotted name.
    package var imports: [String] = []
    /// The API's own kind of credentials. Each route has the one that applies to it.
    package var auth: AuthScheme?
    package var forms: FormDialect = .plain
    /// Where an error's body has its reason, if the error type has no place for one.
    package var reasonKey: String = "error"
    package var transformers: [Transformer] = []
    /// Every type, indexed by `TypeID`: those of `types`, the resources' models, then the inline ones.
    /// An inline type always comes after the type that owns it.
    package var types: [TypeDeclaration] = []
    package var resources: [Resource] = []
    package var groups: [Group] = []
    /// The routes that belong to no resource: the loose ones, then those of each group.
    package var routes: [Route] = []
    package var location: SourceLocation

    package subscript(id: TypeID) -> TypeDeclaration { types[id.index] }

    /// The resources' routes, then the API's own.
    package var allRoutes: [Route] { resources.flatMap(\.routes) + routes }

    /// Nil if no route has a body in XML.
    package var xmlStyle: XMLStyle?
    /// Nil unless the style is `jsonapi`.
    package var jsonAPI: JSONAPILayout?

    /// The route's name after that of its resource or group, as in `Post.list`.
    package func fullName(of route: Route) -> String {
        ((route.resource.map { self[$0].name } ?? route.group).map { $0 + "." } ?? "") + route.name
    }

    /// The resource whose model is `id`, if it is one.
    package func resource(_ id: TypeID) -> Resource? {
        guard case .resource(let index) = self[id].origin else { return nil }
        return resources[index]
    }

    /// The `belongsTo` under whose parent a nested route lies. A polymorphic one has that parent as its `target` and
    /// its `typeWord`.
    package func parent(of route: Route) -> Relation? {
        switch route.kind {
        case .nestedList(let index), .nestedCreate(let index):
            guard let child = route.resource.flatMap(resource) else { return nil }
            let parent = child.parents[index]
            var relation = child.relations.first { $0.name == parent.name }
            relation?.target = resources[parent.resource].model
            relation?.typeWord = parent.typeWord
            return relation
        case .action, .custom: return nil
        }
    }

    /// The fields and recipes of `id`, if it is a resource's model or has `fields`.
    package func object(_ id: TypeID) -> ObjectType? {
        guard case .object(let object) = self[id].definition else { return nil }
        return object
    }

    /// `type` with every alias in it, at any depth, replaced by what it stands for. Optionals never nest.
    package func resolved(_ type: TypeReference) -> TypeReference {
        switch type {
        case .scalar, .custom: return type
        case .list(let item): return .list(resolved(item))
        case .map(let value): return .map(resolved(value))
        case .optional(let wrapped): return resolved(wrapped).madeOptional
        case .named(let id):
            guard case .alias(let target) = self[id].definition else { return type }
            return resolved(target)
        }
    }

    /// `type` as a schema would spell it, for messages and tables.
    package func spelling(of type: TypeReference) -> String {
        switch type {
        case .scalar(let scalar): scalar.rawValue
        case .custom(let name): name
        case .list(let item): "list<\(spelling(of: item))>"
        case .map(let value): "map<\(spelling(of: value))>"
        case .optional(let wrapped): spelling(of: wrapped) + "?"
        case .named(let id): self[id].name
        }
    }
}
