import RestGenJSON

/// Decides under which values of its path's placeholders each fixture lives.
struct FixtureScopes {
    private let synthesizer: Synthesizer
    private let blueprint: Blueprint
    /// By the index of the resource, as is `placeholders`.
    private let records: [[JSONValue]]
    private var placeholders: [Int: [Blueprint.Placeholder]] = [:]
    /// The first resource with a key at each path, which here ends in a slash.
    private var collections: [[PathTemplate.Part]: Int] = [:]

    init(_ synthesizer: Synthesizer, records: [[JSONValue]]) {
        (self.synthesizer, blueprint, self.records) = (synthesizer, synthesizer.blueprint, records)
        for route in blueprint.routes {
            if let index = route.resource { placeholders[index, default: []] += route.placeholders }
        }
        for (index, resource) in blueprint.resources.enumerated().reversed() where resource.key != nil {
            collections[PathTemplate(resource.path.parts + [.literal("/")]).parts] = index
        }
    }

    /// One for each record.
    func scopes(of index: Int) -> [[String: String]] {
        guard !records[index].isEmpty else { return [] }
        let sources = blueprint.resources[index].path.placeholders.map {
            (name: $0, field: field(for: $0, of: index), fixed: fixedValue(for: $0, of: index))
        }
        return records[index].map { record in
            var scope: [String: String] = [:]
            for (name, field, fixed) in sources {
                let own = field.flatMap { record[$0.path].flatMap($0.shape.plain) }
                let value = own.flatMap { $0.isNull || $0.object != nil || $0.array != nil ? nil : $0 } ?? fixed
                scope[name] = value.string ?? value.description
            }
            return scope
        }
    }

    private func field(for placeholder: String, of index: Int) -> Blueprint.Field? {
        let (resource, wanted) = (blueprint.resources[index], placeholder.foldedName)
        let own = blueprint.object(resource.type)?.fields.first {
            $0.isOnModel && ($0.name.foldedName == wanted || $0.path == JSONPath(key: placeholder))
        }
        let parent = resource.parents.first {
            let target = blueprint.resources[$0.resource]
            return ["", target.name, $0.name].contains { ($0 + (target.key ?? "")).foldedName == wanted }
                || $0.resource == owner(of: placeholder, in: resource.path)
        }
        return own ?? blueprint.field(parent?.foreignKey, of: index)
    }

    private func fixedValue(for placeholder: String, of index: Int) -> JSONValue {
        if let owner = owner(of: placeholder, in: blueprint.resources[index].path),
            let field = blueprint.field(blueprint.resources[owner].key, of: owner),
            let key = records[owner].lazy.compactMap({ $0[field.path].flatMap(field.shape.plain) }).first(where: {
                !$0.isNull
            })
        {
            return key
        }
        let declared = placeholders[index] ?? []
        let shape = declared.first { $0.name == placeholder }?.shape.core ?? .scalar(.string)
        if case .named(let type) = shape, case .enumeration(let listed) = blueprint.types[type] {
            return listed.values.first ?? "example"
        }
        guard case .scalar(let scalar) = shape else { return "example" }
        return Self.fixedValues[scalar]
            ?? (scalar.isNumber ? 1 : synthesizer.value(of: shape, named: placeholder, salt: 1))
    }

    private static let fixedValues: [ScalarType: JSONValue] = [
        .string: "example", .bool: true, .uuid: "00000000-0000-0000-0000-000000000001", .date: "2024-01-01",
        .datetime: "2024-01-01T00:00:00Z", .url: "https://example.com",
    ]

    /// The resource whose collection's path leads up to the placeholder, as `/posts` does in `/posts/{post}/likes`.
    private func owner(of placeholder: String, in path: PathTemplate) -> Int? {
        collections[Array(path.parts.prefix { $0 != .placeholder(placeholder) })]
    }
}
