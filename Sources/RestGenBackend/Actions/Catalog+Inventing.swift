import RestGenRuntime
import RestGenWire

extension Catalog {
    /// The headers that HTTP or the mock gives a meaning, for which a value that is made up would mislead a client.
    private static let meaningfulHeaders: Set<String> = [
        "cache-control", "connection", "content-encoding", "content-length", "content-range", "content-type", "etag",
        "link", "location", "retry-after", "set-cookie", "transfer-encoding", "vary",
    ]

    /// The reply with a synthesised value for each header that the route always has.
    func completing(_ response: RESTResponse, to route: Blueprint.Route) -> RESTResponse {
        var response = response
        var kept = Self.meaningfulHeaders
        for case .header(let name)? in [route.result?.pagination?.next, route.result?.pagination?.more] {
            kept.insert(name.lowercased())
        }
        for header in route.replyHeaders where response.headers[header.name] == nil {
            guard !kept.contains(header.name.lowercased()) else { continue }
            let value = synthesizer.value(of: header.shape, named: header.name, salt: 0)
            let texts =
                header.style == .json
                ? [value.description] : (value.array ?? [value]).map { $0.string ?? $0.description }
            response.headers[header.name] = String(
                texts.joined(separator: ",").unicodeScalars.filter { $0.value >= 0x20 })
        }
        return response
    }

    /// A synthesised result, laid out as the route's recipe says.
    func invent(_ result: Blueprint.Reply, named name: String) -> JSONValue {
        laidOut(synthesizer.value(of: result.shape.unwrapped, named: name, salt: 0), as: result)
    }

    /// A result in the standard recipe, laid out as the route's recipe says.
    func laidOut(_ value: JSONValue, as result: Blueprint.Reply) -> JSONValue {
        func respelled(_ value: JSONValue, _ shape: Shape) -> JSONValue {
            switch (shape.unwrapped, value) {
            case (.list(let item), .array(let items)): return .array(items.map { respelled($0, item) })
            case (.map(let item), .object(let members)):
                return .object(JSONObject(members.map { ($0.key, respelled($0.value, item)) }))
            case (.named(let type), _):
                guard let object = blueprint.object(type),
                    let others = result.recipe.flatMap({ object.recipes[$0] })?.filter(\.isOnModel)
                else { return value }
                let values = object.fields.reduce(into: [String: JSONValue]()) { $0[$1.name] = value[$1.path] }
                return RecordLayout(others).record(Table.respelled(values, from: object.fields, to: others))
            default: return value
            }
        }
        return respelled(value, result.shape)
    }
}
