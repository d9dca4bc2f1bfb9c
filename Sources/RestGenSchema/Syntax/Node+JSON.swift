import RestGenJSON

extension Node {
    /// A plain scalar that is a number as JSON spells them, or is one but for `+1` or `.5`. `010` is text.
    package var number: JSONNumber? {
        guard let text = plainText, let first = text.utf8.first else { return nil }
        if first == 0x2B { return text.hasPrefix("+-") ? nil : JSONNumber(text: String(text.dropFirst())) }
        if first == 0x2E { return JSONNumber(text: "0" + text) }
        if text.hasPrefix("-.") { return JSONNumber(text: "-0" + text.dropFirst()) }
        return JSONNumber(text: text)
    }

    /// The value that the node looks like, where no type says what it should be.
    package var json: JSONValue {
        switch content {
        case .scalar(let text, _):
            isNull ? .null : bool.map(JSONValue.bool) ?? number.map(JSONValue.number) ?? .string(text)
        case .sequence(let items): .array(items.map(\.json))
        case .mapping(let entries): .object(JSONObject(entries.map { ($0.key, $0.value.json) }))
        case .invalid: .null
        }
    }

    subscript(path: [JSONPath.Step]) -> Node? { path.reduce(self) { $0?.child($1) } }

    /// The node at the path, or the last one on the way to it.
    func nearest(_ path: [JSONPath.Step]) -> Node {
        path.first.flatMap(child)?.nearest(Array(path.dropFirst())) ?? self
    }

    private func child(_ step: JSONPath.Step) -> Node? {
        switch step {
        case .key(let key): self[key]
        case .index(let index):
            items.flatMap { (-$0.count..<$0.count).contains(index) ? $0[index < 0 ? index + $0.count : index] : nil }
        }
    }

    /// Whether the node is an integer in its one plain spelling, unlike `010`, `+1` and `1.0`.
    var isCanonicalInteger: Bool {
        plainText.flatMap { Int($0) }.map { String($0) == plainText } ?? false
    }
}
