import RestGenJSON

/// Writes YAML for people to read and edit.
package enum YAMLWriter {
    /// A document that reads back to the same text in every scalar and key.
    ///
    /// A plain scalar stays the null, Boolean or number that it is. Any other is a string to every YAML reader, and
    /// has quotes only where that takes them.
    package static func text(of node: Node) -> String {
        var layout = YAMLLayout()
        layout.write(document: node)
        return layout.text
    }

    /// A document that YAML 1.1 and 1.2 readers alike take for `value`.
    package static func text(of value: JSONValue) -> String {
        text(of: node(of: value, at: SourceLocation(file: "")))
    }

    private static func node(of value: JSONValue, at place: SourceLocation) -> Node {
        switch value {
        case .null: return Node(.scalar("null", isPlain: true), at: place)
        case .bool(let flag): return Node(.scalar(flag ? "true" : "false", isPlain: true), at: place)
        case .number(let number): return Node(.scalar(portable(number), isPlain: true), at: place)
        case .string(let text): return Node(.scalar(text, isPlain: false), at: place)
        case .array(let items): return Node(.sequence(items.map { node(of: $0, at: place) }), at: place)
        case .object(let object):
            let entries = zip(object.keys, object.values).map {
                Node.Entry(key: $0, location: place, value: node(of: $1, at: place))
            }
            return Node(.mapping(entries), at: place)
        }
    }

    /// YAML 1.1 takes `1e3` for a string: it wants a point, and a sign in the exponent.
    private static func portable(_ number: JSONNumber) -> String {
        let text = number.text
        guard let mark = text.utf8.firstIndex(where: { $0 | 0x20 == UInt8(ascii: "e") }) else { return text }
        let (digits, exponent) = (text[..<mark], text[mark...].dropFirst())
        let sign = exponent.hasPrefix("-") || exponent.hasPrefix("+") ? "" : "+"
        return "\(digits)\(digits.contains(".") ? "" : ".0")e\(sign)\(exponent)"
    }
}
