import RestGenSchema

/// An API with the Swift names of its types and their members. It also collects what the emitters have to report.
final class SwiftNames {
    let api: API
    let types: TypeNames
    /// The names of types that a member could also have.
    let typesWithoutCapitals: Set<String>
    /// What no member of a client may be called.
    let reservedInClients: Set<String>
    var diagnostics: [Diagnostic]
    /// The fields whose defaults are known to have a spelling. Defaults that rest on defaults would else multiply.
    var spelledDefaults: Set<SourceLocation> = []
    /// By the index of a `TypeID`: the identifiers of its fields, cases or variants, in order and not escaped.
    private var members: [[String]] = []
    private var recipes: [[String]] = []

    init(_ api: API) {
        self.api = api
        types = TypeNames(api)
        typesWithoutCapitals = Set(types.declared.filter { $0.first?.isUppercase != true })
        reservedInClients = ReservedNames.route.union(typesWithoutCapitals)
        diagnostics = types.diagnostics
        for type in api.types {
            members.append(memberNames(of: type))
            let requests = api.object(type.id)?.recipes.map { NameScope.Request(name: $0.name, location: $0.location) }
            recipes.append(assign(requests ?? [], reserved: ReservedNames.recipe))
        }
    }

    /// The wire model, with the names by which a mock knows the generated models.
    private(set) lazy var blueprint: Blueprint = {
        var blueprint = api.wire
        for (index, resource) in api.resources.enumerated() {
            blueprint.resources[index].swiftName = types[resource.model]
        }
        return blueprint
    }()

    /// `public ` or nothing.
    var access: String { api.access == .public ? "public " : "" }

    func members(of id: TypeID) -> [String] { members[id.index] }

    func recipes(of id: TypeID) -> [String] { recipes[id.index] }

    func field(_ name: String, of id: TypeID) -> String {
        api.object(id)?.fields.firstIndex { $0.name == name }.map { members[id.index][$0] } ?? name
    }

    /// The property that keeps a type's undeclared keys.
    func extraName(of id: TypeID) -> String {
        var scope = NameScope(reserved: Set(members[id.index]))
        return scope.claim("extra", "extraKeys")
    }

    /// The type as Swift source.
    func spelling(_ type: TypeReference) -> String {
        switch type {
        case .scalar(let scalar): scalar.swiftName
        case .list(let item): "[\(spelling(item))]"
        case .map(let value): "[String: \(spelling(value))]"
        case .optional(let wrapped): spelling(wrapped) + "?"
        case .named(let id): types[id]
        case .custom(let name): name
        }
    }

    /// Names the members of one scope, and keeps what there is to say about them.
    func assign(_ requests: [NameScope.Request], reserved: Set<String>, taken: [String] = []) -> [String] {
        guard !requests.isEmpty else { return [] }
        var scope = NameScope(reserved: reserved)
        scope.reserve(taken)
        defer { diagnostics += scope.diagnostics }
        return scope.assign(requests)
    }

    private func memberNames(of type: TypeDeclaration) -> [String] {
        switch type.definition {
        case .alias:
            return []
        case .object(let object):
            let requests = object.fields.map {
                NameScope.Request(name: $0.name, override: $0.swiftName, location: $0.location)
            }
            return assign(requests, reserved: ReservedNames.field, taken: hiddenInitializers(object))
        case .enumeration(let enumeration):
            let requests = enumeration.cases.map { NameScope.Request(name: $0.name, location: $0.location) }
            return assign(requests, reserved: ReservedNames.enumCase)
        case .union(let union):
            return assign(
                union.variants.map { NameScope.Request(name: $0.name, location: $0.location) },
                reserved: ReservedNames.variant)
        }
    }

    /// A field `json` of bytes would let the memberwise initialiser pass for `init(json:)`, and so for `jsonValue`.
    private func hiddenInitializers(_ object: ObjectType) -> [String] {
        object.fields.compactMap { field in
            guard field.name.utf8.count < 12 else { return nil }
            switch (api.resolved(field.type).unwrapped, field.name) {
            case (.scalar(.data), let name) where Identifier.lowerCamel(name) == "json": return "json"
            case (.scalar(.json), let name) where Identifier.lowerCamel(name) == "jsonValue": return "jsonValue"
            default: return nil
            }
        }
    }
}
