import RestGenRuntime
import RestGenWire

extension Catalog {
    /// A synthesised result, laid out as the route's recipe says.
    func invent(_ result: Blueprint.Reply, named name: String) -> JSONValue {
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
        return respelled(synthesizer.value(of: result.shape.unwrapped, named: name, salt: 0), result.shape)
    }
}
