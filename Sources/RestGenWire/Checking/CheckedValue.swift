import RestGenJSON

/// A value as the checker has read it.
package indirect enum CheckedValue {
    package typealias Member = (key: String, value: CheckedValue)

    /// A scalar in its usual spelling, null, what a codec reads, or what a union keeps as unknown.
    case plain(JSONValue)
    case list([CheckedValue])
    case map([Member])
    case object(CheckedObject)
    /// The index of the variant, and the tag's member if it has one.
    case variant(Int, tag: JSONObject, CheckedValue)

    /// The value as it was given, with each scalar in its usual spelling.
    package var json: JSONValue { json(objects: \.json) }

    /// The value, with `write` to say what becomes of each outermost object.
    package func json(objects write: (CheckedObject) -> JSONValue) -> JSONValue {
        switch self {
        case .plain(let value): return value
        case .list(let items): return .array(items.map { $0.json(objects: write) })
        case .map(let members): return .object(JSONObject(members.map { ($0.key, $0.value.json(objects: write)) }))
        case .object(let object): return write(object)
        case .variant(_, var tagged, let inner):
            let value = inner.json(objects: write)
            guard !tagged.isEmpty, let members = value.object else { return value }
            for (key, member) in members where tagged[key] == nil || !member.isNull { tagged[key] = member }
            return .object(tagged)
        }
    }
}

/// The fields of an object that were checked, and the values that were found for them.
package struct CheckedObject {
    package let type: Int
    package let name: String
    package let fields: [Blueprint.Field]
    package let given: JSONValue
    /// By the field's name. Null where a field asks for its default.
    package let values: [String: CheckedValue]
    package let extras: [CheckedValue.Member]

    package var json: JSONValue {
        var json = given
        for field in fields where given[field.path] != nil {
            if let value = values[field.name] { json.set(value.json, at: field.path) }
        }
        for (key, value) in extras { json.set(value.json, at: JSONPath(key: key)) }
        return json
    }
}
