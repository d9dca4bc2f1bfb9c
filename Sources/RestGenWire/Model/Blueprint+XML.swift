import RestGenJSON

extension Blueprint {
    /// The root elements of those bodies of a route that are XML.
    package struct XMLBodies: Sendable {
        package var style: XMLStyle = .plain
        package var request: XMLNaming?
        /// Nil for a file or a stream, and with `error` if replies are JSON.
        package var reply: XMLNaming?
        package var error: XMLNaming?
        /// Of replies.
        package var mediaType: String = "application/xml"

        package init() {}
    }

    /// What a route's body format is looked up by.
    package func formatKey(of route: Route) -> String {
        (route.resource.map { resources[$0].name + "/" } ?? "") + route.name
    }

    /// No more than reading and writing XML needs: the routes that use it, named by their format keys, and their types.
    package var xmlPart: Blueprint {
        var part = Blueprint(name: name)
        part.routes = routes.filter { $0.xml != nil }.map { whole in
            var route = Route(
                name: formatKey(of: whole), kind: .custom, resource: nil, method: whole.method,
                path: PathTemplate([.literal("/")]))
            (route.xml, route.body, route.result, route.errorShape) = (
                whole.xml, whole.body, whole.result, whole.errorShape
            )
            (route.fieldErrors, route.validationStatus) = (whole.fieldErrors, whole.validationStatus)
            return route
        }
        part.types = types.map { _ in .alias(.scalar(.json)) }
        var pending = part.routes.flatMap { [$0.body?.shape, $0.result?.shape, $0.errorShape] }.compactMap { $0 }
        while let shape = pending.popLast() {
            switch shape {
            case .scalar: break
            case .list(let inner), .map(let inner), .optional(let inner), .coded(_, let inner): pending.append(inner)
            case .named(let type):
                guard case .alias = part.types[type] else { continue }
                part.types[type] = types[type]
                if case .union(let union) = types[type] { pending += union.variants.map(\.shape) }
                guard var object = object(type) else { continue }
                object.fields = object.fields.map(\.xmlPart)
                object.recipes = object.recipes.mapValues { $0.map(\.xmlPart) }
                part.types[type] = .object(object)
                pending += (object.fields + object.recipes.values.joined()).map(\.shape)
                if let extra = object.extra { pending.append(extra) }
            }
        }
        return part
    }
}

extension Blueprint.Field {
    fileprivate var xmlPart: Self {
        var field = Self(name: name, path: path, shape: shape)
        (field.xml, field.isReadOnly, field.isWriteOnly) = (xml, isReadOnly, isWriteOnly)
        return field
    }
}

extension Blueprint.Route {
    /// The part of the request's envelope that is the root element: Rails reads that as the one key of its parameters.
    package var xmlRootKey: String? {
        guard xml?.style == .rails, case .key(let key)? = body?.envelope?.steps.first else { return nil }
        return key
    }

    /// Whether field errors are `<errors>` with a sentence in each `<error>`.
    package var hasXMLErrorSentences: Bool {
        xml?.style == .rails && xml?.error != nil && fieldErrors.path == nil && fieldErrors.item == nil
    }
}
