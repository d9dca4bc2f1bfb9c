extension JSONWriter {
    /// Writes a whole value, with a line for each entry if `indent` is given.
    package mutating func value(_ value: JSONValue, indent: Int? = nil) {
        if indent == nil, let text = value.keptText { return raw(text, count: text.count) }
        switch value {
        case .null: literal("null")
        case .bool(let flag): bool(flag)
        case .number(let number): raw(number.text)
        case .string(let text): string(text)
        case .array(let items): entries(keys: nil, values: items, count: items.count, indent: indent)
        case .object(let members):
            entries(keys: members.keys, values: members.values, count: members.count, indent: indent)
        }
    }

    private mutating func entries(keys: [String]?, values: UnsafePointer<JSONValue>, count: Int, indent: Int?) {
        byte(keys == nil ? 0x5B : 0x7B)
        let inner = indent.map { $0 + 2 }
        var position = 0
        while position < count {
            if position > 0 { byte(0x2C) }
            newLine(indent: inner)
            if let keys {
                string(keys[position])
                literal(indent == nil ? ":" : ": ")
            }
            value(values[position], indent: inner)
            position += 1
        }
        if count > 0 { newLine(indent: indent) }
        byte(keys == nil ? 0x5D : 0x7D)
    }

    private mutating func newLine(indent: Int?) {
        if let indent { raw("\n" + String(repeating: " ", count: indent)) }
    }
}

extension JSONValue: CustomStringConvertible {
    /// The value as compact JSON text.
    public var description: String { text(indent: nil) }

    /// The value as JSON text with a line for each entry.
    public var prettyDescription: String { text(indent: 0) }

    /// Inlined, it would take the object apart and count a reference to each part.
    @inline(never)
    fileprivate var keptText: [UInt8]? {
        if case .object(let members) = self { members.text } else { nil }
    }

    private func text(indent: Int?) -> String {
        var writer = JSONWriter()
        writer.value(self, indent: indent)
        return writer.text
    }
}
