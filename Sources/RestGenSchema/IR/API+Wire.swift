import RestGenJSON

extension API {
    /// The wire's values, gathered from the parts that hold them. A type's index is that of its `TypeID`, and the
    /// routes are in the order of `allRoutes`.
    package var wire: Blueprint {
        var blueprint = Blueprint(name: name)
        (blueprint.forms, blueprint.reasonKey) = (forms, reasonKey)
        blueprint.basePath = (baseURL ?? "").split(separator: "/").dropFirst(2).map { "/" + $0 }.joined()
        blueprint.types = types.map { definition(of: $0.id) }
        blueprint.resources = resources.map(\.wire)
        blueprint.routes = allRoutes.map(\.wire)
        return blueprint
    }

    /// The method that travels. PHP reads a multipart body only from a POST.
    package func sentMethod(of route: Route) -> Route.Method {
        forms == .php && route.body?.encoding == .multipart ? .post : route.method
    }

    package func definition(of id: TypeID) -> Blueprint.Definition {
        let name = self[id].name
        switch self[id].definition {
        case .alias(let target):
            return .alias(shape(target))
        case .enumeration(let listed):
            return .enumeration(.init(name: name, values: listed.cases.map(\.value), isClosed: listed.isClosed))
        case .union(let union):
            let variants = union.variants.map { Blueprint.Variant(name: $0.name, shape: shape($0.type)) }
            return .union(.init(name: name, variants: variants, tag: union.tag))
        case .object(let source):
            var object = Blueprint.Object(name: name, fields: source.fields.map(\.wire))
            object.extra = source.extra.map { shape($0) }
            for recipe in source.recipes {
                object.recipes[recipe.name] = zip(source.fields, recipe.mappings).compactMap { field, mapping in
                    mapping.path.map { field.wire(at: $0, through: mapping.transform, in: self) }
                }
            }
            return .object(object)
        }
    }

    /// How a value of `type` travels under the transformers.
    package func shape(_ type: TypeReference, through transform: TransformChain? = nil) -> Shape {
        if let transform {
            let whole = transform.steps.reversed().reduce(shape(type)) { inner, step in
                let lifts = step.lifts.filter { $0 != .optional }
                return step.codec.map { Self.coded(inner, by: $0, through: lifts[...]) } ?? shape(step.liftedInput)
            }
            return type.isOptional ? .optional(whole.unwrapped) : whole
        }
        return switch resolved(type) {
        case .scalar(let scalar): .scalar(scalar)
        case .list(let item): .list(shape(item))
        case .map(let item): .map(shape(item))
        case .optional(let wrapped): .optional(shape(wrapped))
        case .named(let id): .named(id.index)
        case .custom: .scalar(.json)
        }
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
}
