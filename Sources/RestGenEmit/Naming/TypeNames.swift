import RestGenSchema

/// The name of every top-level type that an API generates.
struct TypeNames {
    /// The API's name as an identifier, which also starts the names of its files.
    let api: String
    let client: String
    let routes: String
    let transformers: String
    let transformerDefaults: String
    let fixtures: String
    let formats: String
    /// By the index of a `TypeID`.
    private(set) var declared: [String]
    private(set) var resources: [TypeID: (routes: String, client: String)] = [:]
    /// By the name of the group.
    private(set) var groups: [String: (routes: String, client: String)] = [:]
    private(set) var diagnostics: [Diagnostic] = []

    subscript(id: TypeID) -> String { declared[id.index] }

    init(_ schema: API) {
        let written = Identifier.upperCamel(schema.name)
        api = written == "REST" ? "Rest" : written
        let prefix =
            schema.prefix.isEmpty || Identifier.isValid(schema.prefix)
            ? schema.prefix : Identifier.upperCamel(schema.prefix)
        let stem = api.hasPrefix(prefix) ? api : prefix + api
        (client, routes) = (stem + "Client", stem + "Route")
        (transformers, transformerDefaults) = (stem + "Transformers", stem + "RegisteredTransformers")
        (fixtures, formats) = (stem + "Fixtures", stem + "Formats")
        declared = Array(repeating: "", count: schema.types.count)

        let nested = schema.resources.contains { $0.relations.contains { $0.include != nil } } ? ["Include"] : []
        var scope = NameScope(
            reserved: ReservedNames.types.union(Self.importedNames(schema)).union(nested), typePrefix: api)
        scope.reserve([client, routes, transformers, transformerDefaults, fixtures])
        if schema.xmlStyle != nil || schema.jsonAPI != nil { scope.reserve([formats]) }
        nameResources(of: schema, prefix: prefix, in: &scope)
        name(schema.types.filter { $0.origin == .declared }, prefix: prefix, in: &scope)
        for group in schema.groups.sorted(by: { $0.name < $1.name }) {
            let name = prefix + Identifier.upperCamel(group.swiftName ?? group.name)
            let stem =
                [name, name + "Group"].first { scope.isFree($0 + "Route") && scope.isFree($0 + "Client") } ?? api + name
            groups[group.name] = (scope.claim(stem + "Route"), scope.claim(stem + "Client"))
        }
        // An inline type is named after its owner, so each generation waits for the one before.
        var waiting = schema.types.filter(\.isInline)
        while !waiting.isEmpty {
            let ready = waiting.compactMap { type in inlineName(of: type, schema, prefix: prefix).map { (type, $0) } }
            let requests = ready.map {
                NameScope.Request(name: $0.name, override: $0.swiftName, preferred: $1, location: $0.location)
            }
            for (entry, name) in zip(ready, scope.assign(requests)) { declared[entry.0.id.index] = name }
            waiting = ready.isEmpty ? [] : waiting.filter { declared[$0.id.index].isEmpty }
        }
        diagnostics = scope.diagnostics + frameworkNotes(schema)
    }

    private mutating func nameResources(of schema: API, prefix: String, in scope: inout NameScope) {
        let models = schema.resources.map { schema[$0.model] }
        let stems = Set(models.map { $0.swiftName ?? prefix + Identifier.upperCamel($0.name) })
        // A resource that is called `PostRoute` gives way to the routes of `Post`, so it is named after them.
        func givesWay(_ model: TypeDeclaration) -> Bool {
            let name = prefix + Identifier.upperCamel(model.name)
            return ["Route", "Client"].contains {
                name.hasSuffix($0) && stems.contains(String(name.dropLast($0.count)))
            }
        }
        for group in [models.filter { !givesWay($0) }, models.filter(givesWay)] {
            name(group, prefix: prefix, in: &scope)
            for model in group.sorted(by: { self[$0.id] < self[$1.id] }) {
                let name = self[model.id]
                resources[model.id] = (
                    scope.claim(name + "Route", name + "ResourceRoute"),
                    scope.claim(name + "Client", name + "ResourceClient")
                )
            }
        }
    }

    private mutating func name(_ types: [TypeDeclaration], prefix: String, in scope: inout NameScope) {
        let requests = types.map {
            NameScope.Request(
                name: $0.name, override: $0.swiftName,
                preferred: prefix.isEmpty ? nil : prefix + Identifier.upperCamel($0.name), location: $0.location)
        }
        for (type, name) in zip(types, scope.assign(requests)) { declared[type.id.index] = name }
    }

    /// Nil while the owner has no name.
    private func inlineName(of type: TypeDeclaration, _ schema: API, prefix: String) -> String? {
        func join(_ owner: TypeID?, _ words: String?...) -> String? {
            if let owner, self[owner].isEmpty { return nil }
            let tail = words.compactMap { $0.map(Identifier.upperCamel) }.joined()
            return (owner.map { self[$0] } ?? prefix) + tail
        }
        switch type.origin {
        case .declared, .resource: return nil
        case .field(let owner, let name):
            let isMany = schema.object(owner)?.field(named: name).map { $0.type.unwrapped != .named(type.id) } ?? false
            return join(owner, isMany ? Inflector.singular(name) : name)
        case .variant(let owner, let name): return join(owner, name)
        case .item(let owner): return join(owner, "Item")
        case .routeBody(let route): return join(route.resource, route.name, "Body")
        case .routeResult(let route): return join(route.resource, route.name, "Result")
        case .parameter(let resource, let route, let name): return join(resource, route, name)
        case .error(let resource, let route): return join(resource, resource == nil ? route ?? api : route, "Error")
        case .transformerWire(let name): return join(nil, name, "Wire")
        }
    }

    /// The modules, and the outermost names of the user's own Swift types, which a generated type must not hide.
    private static func importedNames(_ schema: API) -> [String] {
        let custom = schema.transformers.compactMap { transformer -> String? in
            guard case .custom(_, let swift) = transformer.kind, case .custom(let name) = swift.innermost else {
                return nil
            }
            return name
        }
        return (schema.imports + custom).map { String($0.prefix { $0 != "." }) }
    }

    private func frameworkNotes(_ schema: API) -> [Diagnostic] {
        schema.types.flatMap { type in
            ReservedNames.frameworks.filter { $0.types.contains(self[type.id]) }.map {
                let message =
                    "\($0.name) also has a type '\(self[type.id])'; swiftName or api.prefix avoids qualifying it"
                return Diagnostic(.note, message, at: type.location)
            }
        }
    }
}
