import RestGenJSON

extension Shape {
    /// The value with every codec undone, down to but not into objects. Nil if a codec cannot read it.
    package func plain(_ wire: JSONValue) -> JSONValue? {
        if case .coded(let codec, let inner) = self {
            return wire.isNull ? wire : codec.read(wire).flatMap(inner.plain)
        }
        return converting(wire) { $0.plain($1) }
    }

    /// The reverse of `plain`. Nil if a codec has no spelling for the value.
    package func wire(_ plain: JSONValue) -> JSONValue? {
        if case .coded(let codec, let inner) = self {
            return plain.isNull ? plain : inner.wire(plain).flatMap(codec.write)
        }
        return converting(plain) { $0.wire($1) }
    }

    private func converting(_ value: JSONValue, _ convert: (Shape, JSONValue) -> JSONValue?) -> JSONValue? {
        switch (self, value) {
        case (.optional(let wrapped), _):
            return convert(wrapped, value)
        case (.list(let item), .array(let items)):
            let results = items.compactMap { convert(item, $0) }
            return results.count == items.count ? .array(results) : nil
        case (.map(let item), .object(let members)):
            let results = members.compactMap { member in convert(item, member.value).map { (member.key, $0) } }
            return results.count == members.count ? .object(JSONObject(results)) : nil
        default:
            return value
        }
    }
}
