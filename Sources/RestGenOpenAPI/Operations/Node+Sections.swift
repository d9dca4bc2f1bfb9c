import RestGenSchema

extension Node {
    /// A map, or nil if it would be empty.
    static func section(_ pairs: [(String, Node?)], at location: SourceLocation) -> Node? {
        pairs.contains { $0.1 != nil } ? .map(pairs, at: location) : nil
    }

    /// A type with further keys, in the short form if it has none.
    static func typed(_ type: String, _ keys: [(String, Node?)], at location: SourceLocation) -> Node {
        let type = Node.text(type, at: location)
        return keys.contains { $0.1 != nil } ? .map([("type", type)] + keys, at: location) : type
    }

    /// A description without the blank space around it, or nil if that is all there is.
    var prose: String? {
        guard !isNull, var bytes = text.map({ Array($0.utf8).drop { $0 <= 0x20 } }) else { return nil }
        while let last = bytes.last, last <= 0x20 { bytes.removeLast() }
        return bytes.isEmpty ? nil : String(decoding: bytes, as: UTF8.self)
    }

    /// Equal for small nodes of equal content, wherever they stand.
    var contentKey: String {
        text ?? entries.map { "{" + $0.map { "\($0.key):\($0.value.contentKey)" }.joined(separator: ",") + "}" } ?? ""
    }

    /// A field, in either form, with keys added or replaced. Nil removes one.
    func setting(_ keys: [(String, Node?)]) -> Node {
        let old: [(String, Node?)] = entries?.map { ($0.key, $0.value) } ?? [("type", self)]
        let all = (old.filter { pair in !keys.contains { $0.0 == pair.0 } } + keys).filter { $0.1 != nil }
        return all.count == 1 && all[0].0 == "type" ? all[0].1 ?? self : .map(all, at: location)
    }
}
