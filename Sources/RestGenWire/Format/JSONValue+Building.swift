import RestGenJSON

extension JSONValue {
    /// An object of those members that are not nil, in order.
    package static func members(_ pairs: KeyValuePairs<String, JSONValue?>) -> JSONValue {
        JSONValue.object([:]).adding(pairs)
    }

    // Each of these is nil where its keyword would say nothing.
    package static func text(_ text: String?) -> JSONValue? { text.flatMap { $0.isEmpty ? nil : .string($0) } }
    package static func count(_ number: Int?) -> JSONValue? { number.map { .number(JSONNumber($0)) } }
    package static func flag(_ isSet: Bool) -> JSONValue? { isSet ? .bool(true) : nil }
    package static func list(_ items: [JSONValue]) -> JSONValue? { items.isEmpty ? nil : .array(items) }
    package static func map(_ members: JSONObject) -> JSONValue? { members.isEmpty ? nil : .object(members) }

    package func adding(_ pairs: KeyValuePairs<String, JSONValue?>) -> JSONValue {
        var members = object ?? [:]
        for case (let key, let value?) in pairs { members[key] = value }
        return .object(members)
    }
}
