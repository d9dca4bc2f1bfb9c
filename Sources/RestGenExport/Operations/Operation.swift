import RestGenJSON
import RestGenSchema

/// One route as an OpenAPI operation.
struct Operation {
    let route: Route
    /// The stream that has the same method and path, and so is part of this operation.
    let twin: Route?
    /// The route's path, perhaps with another route's names for its placeholders.
    let path: PathTemplate
    let schemas: SchemaBuilder

    var wire: Blueprint.Route { route.wire }
    var components: Components { schemas.components }
    var resource: Resource? { route.resource.flatMap(schemas.api.resource) }

    var method: Route.Method { schemas.api.sentMethod(of: route) }

    /// `listPosts`, `createPostForAuthor`, `publishPost`.
    var name: String {
        guard let resource else { return route.name }
        let (one, many) = (UniqueNames.camelCased(resource.name), UniqueNames.camelCased(resource.pluralName))
        guard let parent = schemas.api.parent(of: route) else { return route.name + (returnsRecords ? many : one) }
        return (creates ? "create\(one)For" : "list\(many)By") + UniqueNames.camelCased(parent.name)
    }

    /// Whether the result is a list of the route's own resource.
    var returnsRecords: Bool {
        guard let index = wire.resource, wire.result?.isStream != true else { return false }
        return wire.result?.shape.unwrapped == .list(.named(schemas.blueprint.resources[index].type))
    }

    var hasEntityTag: Bool { route.method == .get && route.status == 200 && route.result?.isStream == false }

    func json(identifier: String, inheriting inherited: JSONValue?) -> JSONValue {
        let security = components.requirements(of: route.auth)
        let head = JSONValue.members([
            "operationId": .string(identifier), "tags": (resource?.name ?? route.group).map { [.string($0)] },
        ])
        return head.documented(route.doc, route.deprecation).adding([
            "servers": server.map { [["url": .string($0)]] }, "security": security == inherited ?? [] ? nil : security,
            "parameters": .list(parameters), "requestBody": requestBody, "x-restgen-stream-flag": .text(streamFlag),
            "responses": .object(JSONObject((successes + failures).map { (String($0.status), $0.json) })),
        ])
    }

    /// The base URL on the route's own port.
    private var server: String? {
        var parts = (schemas.api.baseURL ?? "").split(separator: "/").map(String.init)
        guard let port = route.port, parts.count > 1 else { return nil }
        if let colon = parts[1].lastIndex(of: ":"), !parts[1].hasSuffix("]") { parts[1].removeSubrange(colon...) }
        return "\(parts[0])//\(parts[1]):\(port)" + parts.dropFirst(2).map { "/" + $0 }.joined()
    }
}
