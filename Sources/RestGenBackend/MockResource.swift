import RestGenRuntime
import RestGenWire

/// A resource to add to a running mock, with no schema. It has an integer `id`, and the five usual routes.
public struct MockResource: Sendable {
    /// The type of a field.
    public struct FieldType: Sendable {
        let shape: Shape

        public static let string: FieldType = FieldType(shape: .scalar(.string))
        public static let int: FieldType = FieldType(shape: .scalar(.int))
        public static let double: FieldType = FieldType(shape: .scalar(.double))
        public static let decimal: FieldType = FieldType(shape: .scalar(.decimal))
        public static let bool: FieldType = FieldType(shape: .scalar(.bool))
        public static let datetime: FieldType = FieldType(shape: .scalar(.datetime))
        public static let date: FieldType = FieldType(shape: .scalar(.date))
        public static let url: FieldType = FieldType(shape: .scalar(.url))
        public static let uuid: FieldType = FieldType(shape: .scalar(.uuid))
        public static let data: FieldType = FieldType(shape: .scalar(.data))
        public static let json: FieldType = FieldType(shape: .scalar(.json))

        /// A type whose value may be null or absent.
        public static func optional(_ type: FieldType) -> FieldType {
            FieldType(shape: .optional(type.shape.unwrapped))
        }

        /// An array of a type.
        public static func list(_ type: FieldType) -> FieldType { FieldType(shape: .list(type.shape)) }
    }

    private let name: String
    private let path: String
    private let fields: [(key: String, value: FieldType)]
    private let parents: [(key: String, value: String)]

    /// Fields are named by their wire keys, and each can be filtered and sorted by. `belongsTo` gives each foreign key
    /// the name of its parent resource, under which it adds nested routes. Updates take PATCH and PUT.
    public init(
        _ name: String, path: String, fields: KeyValuePairs<String, FieldType>,
        belongsTo: KeyValuePairs<String, String> = [:]
    ) {
        (self.name, self.path, self.fields, parents) = (name, path, Array(fields), Array(belongsTo))
    }

    /// The catalog's blueprint with this resource in it.
    func added(to catalog: Catalog) throws -> Blueprint {
        var blueprint = catalog.blueprint
        guard (try? catalog.table(named: name)) == nil else {
            throw MockError("the mock already has a resource '\(name)'")
        }
        let segments = path.split(separator: "/").map { PercentEncoding.escape(String($0)) }
        guard let last = segments.last, !path.contains("{"), !path.contains("/:") else {
            throw MockError("the path of '\(name)' must be like /pets, with no placeholder, not '\(path)'")
        }
        let base = "/" + segments.joined(separator: "/")
        if let other = catalog.tables.first(where: { $0.resource.path.description == base }) {
            throw MockError("the path \(base) already belongs to '\(other.name)'")
        }
        var id = Blueprint.Field(name: "id", path: JSONPath(key: "id"), shape: .scalar(.int))
        id.isReadOnly = true
        let owners = try parents.map { try catalog.table(named: $0.value) }
        let links = try zip(parents, owners).map { link, owner in
            guard let key = owner.key, owner.scopeNames.isEmpty else {
                throw MockError("'\(owner.name)' has no plain key to refer to")
            }
            return Blueprint.Field(name: link.key, path: JSONPath(key: link.key), shape: key.shape)
        }
        let all =
            [id] + fields.map { Blueprint.Field(name: $0.key, path: JSONPath(key: $0.key), shape: $0.value.shape) }
            + links
        guard Set(all.map(\.name)).count == all.count else {
            throw MockError("'\(name)' has two fields of one name; 'id' is added for it")
        }

        var resource = Blueprint.Resource(
            name: name, swiftName: name, pluralName: last, type: blueprint.types.count,
            path: PathTemplate([.literal(base)]), key: "id")
        resource.filters = all.map { Blueprint.Filter(name: $0.name, field: $0.name) }
        resource.sort = Blueprint.Sort(parameter: "sort", directionParameter: nil, options: resource.filters)
        resource.parents = zip(links, owners).map {
            Blueprint.Parent(name: $0.name, resource: $1.index, foreignKey: $0.name, onDelete: .restrict)
        }
        blueprint.routes += routes(of: resource, index: blueprint.resources.count, last: last, owners: owners)
        blueprint.types.append(.object(Blueprint.Object(name: name, fields: all)))
        blueprint.resources.append(resource)
        return blueprint
    }

    private func routes(of resource: Blueprint.Resource, index: Int, last: String, owners: [Table]) -> [Blueprint.Route]
    {
        let model = Shape.named(resource.type)
        func route(
            _ name: String, _ kind: Blueprint.Route.Kind, _ method: String, _ parts: [PathTemplate.Part],
            _ key: Blueprint.Placeholder?
        ) -> Blueprint.Route {
            var route = Blueprint.Route(
                name: name, kind: kind, resource: index, method: method, path: PathTemplate(parts))
            route.placeholders = key.map { [$0] } ?? []
            route.body =
                ["POST", "PUT", "PATCH"].contains(method)
                ? Blueprint.Body(shape: model, part: method == "POST" ? .draft : .patch) : nil
            route.result = method == "DELETE" ? nil : Blueprint.Reply(shape: name == "list" ? .list(model) : model)
            route.status = method == "POST" ? 201 : method == "DELETE" ? 204 : 200
            return route
        }
        let (many, id) = (resource.path.parts, Blueprint.Placeholder(name: "id", shape: .scalar(.int), role: .key))
        let one = many + [.literal("/"), .placeholder("id")]
        let nested = owners.enumerated().flatMap { position, owner in
            let parts = owner.resource.path.parts + [.literal("/"), .placeholder("parent"), .literal("/" + last)]
            let key = Blueprint.Placeholder(name: "parent", shape: owner.key?.shape ?? .scalar(.int), role: .parentKey)
            return [
                route("list", .nestedList(parent: position), "GET", parts, key),
                route("create", .nestedCreate(parent: position), "POST", parts, key),
            ]
        }
        return [
            route("list", .action(.list), "GET", many, nil), route("get", .action(.get), "GET", one, id),
            route("create", .action(.create), "POST", many, nil), route("update", .action(.update), "PATCH", one, id),
            route("update", .action(.update), "PUT", one, id), route("delete", .action(.delete), "DELETE", one, id),
        ] + nested
    }
}

extension Catalog {
    /// The blueprint without a resource and its routes.
    func blueprint(without table: Table) throws -> Blueprint {
        if let child = children[table.index].first(where: { $0.table != table.index }) {
            throw MockError("'\(table.name)' cannot be dropped while '\(tables[child.table].name)' belongs to it")
        }
        func moved(_ index: Int) -> Int { index > table.index ? index - 1 : index }
        var result = blueprint
        result.resources.remove(at: table.index)
        result.routes.removeAll { $0.resource == table.index }
        for index in result.routes.indices { result.routes[index].resource = result.routes[index].resource.map(moved) }
        for index in result.resources.indices {
            result.resources[index].associations = result.resources[index].associations.compactMap {
                guard $0.resource != table.index, $0.join != table.index else { return nil }
                var association = $0
                (association.resource, association.join) = (moved($0.resource), $0.join.map(moved))
                return association
            }
            for position in result.resources[index].parents.indices {
                result.resources[index].parents[position].resource = moved(
                    result.resources[index].parents[position].resource)
            }
        }
        return result
    }
}
