import RestGenJSON
import RestGenSchema

/// Reduces an API to what a mock needs: the wire, without aliases, documentation or positions.
struct BlueprintBuilder {
    private let names: SwiftNames
    private let api: API
    /// By the index of a `TypeID`: its place in the blueprint's types, where aliases have none.
    private let positions: [Int]
    /// The kinds of the `hasMany` and `hasOne` relations to each model, by the name of its foreign key.
    private var inverses: [TypeID: [String: [Relation.Kind]]] = [:]

    init(names: SwiftNames) {
        (self.names, api) = (names, names.api)
        var next = 0
        positions = names.api.types.map { type in
            if case .alias = type.definition { return next }
            next += 1
            return next - 1
        }
        for relation in api.resources.flatMap({ $0.relations }) where relation.kind != .belongsTo {
            inverses[relation.target, default: [:]][relation.foreignKey, default: []].append(relation.kind)
        }
    }

    var blueprint: Blueprint {
        var blueprint = Blueprint(name: api.name)
        let path = (api.baseURL ?? "").split(separator: "/").dropFirst(2)
        blueprint.basePath = path.map { "/" + $0 }.joined()
        blueprint.types = api.types.compactMap(definition)
        blueprint.resources = api.resources.map(resource)
        blueprint.routes = api.allRoutes.map(route)
        return blueprint
    }

    func shape(_ type: TypeReference) -> Shape {
        switch api.resolved(type) {
        case .scalar(let scalar): .scalar(scalar)
        case .list(let item): .list(shape(item))
        case .map(let item): .map(shape(item))
        case .optional(let wrapped): .optional(shape(wrapped))
        case .named(let id): .named(positions[id.index])
        case .custom: .scalar(.json)
        }
    }

    /// The field as a mock sees it under a path and transformers.
    func field(_ source: Field, path: JSONPath, transform: TransformChain?) -> Blueprint.Field {
        var field = Blueprint.Field(name: source.name, path: path, shape: shape(source.type, transform))
        (field.isOnModel, field.isOnDraft, field.isOnPatch) = (source.isOnModel, source.isOnDraft, source.isOnPatch)
        field.usesCommas = source.style == .comma
        if transform?.steps.contains(where: { $0.codec == nil }) == true {
            // Only the user's Swift could spell the values, or tell what the constraints bound.
            field.constraints.isUnique = source.constraints.isUnique
            if source.defaultValue != nil { field.shape = .optional(field.shape.unwrapped) }
        } else {
            field.constraints = source.constraints
            field.defaultValue = source.defaultValue.flatMap(field.shape.wire)
            field.example = source.example.flatMap(field.shape.wire)
        }
        return field
    }

    func shape(_ type: TypeReference, _ transform: TransformChain?) -> Shape {
        var result = shape(type)
        if let transform {
            for step in transform.steps.reversed() {
                let lifts = step.lifts.filter { $0 != .optional }
                result = step.codec.map { Self.coded(result, by: $0, through: lifts[...]) } ?? shape(step.liftedInput)
            }
        }
        return type.isOptional ? .optional(result.unwrapped) : result
    }

    private static func coded(_ shape: Shape, by codec: Codec, through lifts: ArraySlice<TransformChain.Lift>) -> Shape
    {
        switch (shape, lifts.first) {
        case (.optional(let inner), _): .optional(coded(inner, by: codec, through: lifts))
        case (.list(let inner), .list?): .list(coded(inner, by: codec, through: lifts.dropFirst()))
        case (.map(let inner), .map?): .map(coded(inner, by: codec, through: lifts.dropFirst()))
        default: .coded(codec, shape)
        }
    }

    private func definition(_ type: TypeDeclaration) -> Blueprint.Definition? {
        switch type.definition {
        case .alias: return nil
        case .enumeration(let values): return .enumeration(values: values.cases.map(\.value), isClosed: values.isClosed)
        case .union(let union):
            return .union(variants: union.variants.map { ($0.name, shape($0.type)) }, tag: union.tag)
        case .object(let source):
            var object = Blueprint.Object(
                name: type.name, fields: source.fields.map { field($0, path: $0.path, transform: $0.transform) })
            object.extra = source.extra.map(shape)
            for recipe in source.recipes {
                object.recipes[recipe.name] = zip(source.fields, recipe.mappings).compactMap { source, mapping in
                    mapping.path.map { field(source, path: $0, transform: mapping.transform) }
                }
            }
            return .object(object)
        }
    }

    private func resource(_ source: Resource) -> Blueprint.Resource {
        var resource = Blueprint.Resource(
            name: source.name, swiftName: names.types[source.model], pluralName: source.pluralName,
            type: positions[source.model.index], path: source.path, key: source.key?.field)
        resource.parents = source.relations.filter { $0.kind == .belongsTo }.compactMap { relation in
            guard let index = index(of: relation.target) else { return nil }
            var parent = Blueprint.Parent(
                name: relation.name, resource: index, foreignKey: relation.foreignKey,
                onDelete: .init(rawValue: relation.onDelete.rawValue) ?? .restrict)
            parent.hasOneChild = inverses[source.model]?[relation.foreignKey]?.allSatisfy { $0 == .hasOne } ?? false
            return parent
        }
        resource.filters = source.listQuery.filters.map {
            .init(name: $0.wireName, field: $0.field, assumed: $0.assumed, all: $0.all)
        }
        resource.sort = source.listQuery.sort.map {
            Blueprint.Sort(
                parameter: $0.parameter, directionParameter: $0.directionParameter,
                options: $0.options.map { .init(name: $0.wireWord, field: $0.field) })
        }
        var listed: [JSONValue] = []
        switch source.fixtures {
        case .records(let records)?: (resource.fixtures, listed) = (.records(records), records)
        case .count(let count)?: resource.fixtures = .count(count)
        case nil: break
        }
        if let key = source.key.flatMap({ api.object(source.model)?.field(named: $0.field) }) {
            resource.placeholderKey = placeholder(for: field(key, path: key.path, transform: key.transform), listed)
        }
        return resource
    }

    /// A key that none of the records has.
    private func placeholder(for key: Blueprint.Field, _ records: [JSONValue]) -> JSONValue? {
        let taken = Set(records.compactMap { $0[key.path] })
        return (0...taken.count).lazy.compactMap { number -> JSONValue? in
            let digits = String(number)
            let padded = String(repeating: "0", count: max(0, 12 - digits.count)) + digits
            return switch key.shape.core {
            case .scalar(.string): key.shape.wire(.string(number == 0 ? "new" : "new" + digits))
            case .scalar(.uuid): key.shape.wire(.string("00000000-0000-0000-0000-" + padded))
            default: key.shape.wire(.number(JSONNumber(-number)))
            }
        }.first { !taken.contains($0) }
    }

    private func route(_ source: Route) -> Blueprint.Route {
        let resource = source.resource.flatMap(api.resource)
        func parent(_ name: String) -> Int {
            resource?.relations.filter { $0.kind == .belongsTo }.firstIndex { $0.name == name } ?? 0
        }
        let kind: Blueprint.Route.Kind =
            switch source.kind {
            case .action(let action): .action(action)
            case .nestedList(let relation, _): .nestedList(parent: parent(relation))
            case .nestedCreate(let relation, _): .nestedCreate(parent: parent(relation))
            case .custom: .custom
            }
        var route = Blueprint.Route(
            name: source.resource == nil ? api.fullName(of: source) : source.name, kind: kind,
            resource: source.resource.flatMap(index), method: source.method.rawValue,
            path: source.path)
        route.placeholders = source.pathParameters.map { parameter in
            let role: Blueprint.Placeholder.Role =
                switch parameter.role {
                case .scope: .scope
                case .key: .key
                case .parentKey: .parentKey
                case .other: .other
                }
            return Blueprint.Placeholder(name: parameter.name, shape: shape(parameter.type), role: role)
        }
        route.query = (source.query + (source.takesListQuery ? resource?.listQuery.parameters ?? [] : [])).map {
            // The mock takes a list that is joined by spaces or pipes as one text.
            let isOneText = $0.style == .space || $0.style == .pipe
            let shape = isOneText ? .optional(.scalar(.string)) : shape($0.type, $0.transform)
            return Blueprint.Parameter(
                name: $0.wireName, shape: $0.defaultValue == nil ? shape : .optional(shape.unwrapped),
                usesCommas: $0.style == .comma)
        }
        route.body = source.body.map { body($0, recipe: source.recipe) }
        route.result = source.result.map { result in
            var reply = Blueprint.Reply(shape: shape(result.type))
            (reply.envelope, reply.pagination, reply.isRaw) = (result.envelope, result.pagination, result.isRaw)
            reply.recipe = result.usesRecipe ? source.recipe : nil
            return reply
        }
        (route.auth, route.errorShape) = (source.auth, source.errorType.map(shape))
        (route.fieldErrors, route.validationStatus) = (source.fieldErrors, source.validationStatus)
        (route.status, route.example) = (source.status, source.example)
        return route
    }

    private func body(_ source: RouteBody, recipe: String?) -> Blueprint.Body {
        var body: Blueprint.Body =
            switch source.content {
            case .draft(let id): .init(shape: shape(.named(id)), part: .draft)
            case .patch(let id): .init(shape: shape(.named(id)), part: .patch)
            case .value(let type): .init(shape: shape(type), part: .value)
            }
        body.encoding = .init(rawValue: source.encoding.rawValue) ?? .json
        (body.envelope, body.recipe) = (source.envelope, source.usesRecipe ? recipe : nil)
        return body
    }

    private func index(of model: TypeID) -> Int? {
        if case .resource(let index) = api[model].origin { index } else { nil }
    }
}
