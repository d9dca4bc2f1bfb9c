import RestGenSchema

extension Node {
    /// A map, or nil if it would be empty.
    static func section(_ pairs: [(String, Node?)], at location: SourceLocation) -> Node? {
        let entries = Self.entries(of: pairs)
        return entries.isEmpty ? nil : Node(.mapping(entries), at: location)
    }

    /// A type with further keys, in the short form if it has none.
    static func typed(_ type: String, _ keys: [(String, Node?)], at location: SourceLocation) -> Node {
        let type = Node.text(type, at: location)
        var entries = Self.entries(of: keys)
        if entries.isEmpty { return type }
        entries.insert(Entry(key: "type", location: location, value: type), at: 0)
        return Node(.mapping(entries), at: location)
    }

    /// A description without the blank space around it, or nil if that is all there is.
    var prose: String? {
        guard !isNull, let text else { return nil }
        return text.withBytes { bytes, count in
            var (start, end) = (0, count)
            while start < end, bytes[start] <= 0x20 { start += 1 }
            while start < end, bytes[end - 1] <= 0x20 { end -= 1 }
            return start == end ? nil : end - start == count ? text : String(bytes, from: start, to: end)
        }
    }

    /// Equal for small nodes of equal content, wherever they stand.
    var contentKey: String {
        if let items { return "[" + items.map(\.contentKey).joined(separator: ",") + "]" }
        return text ?? entries.map { "{" + $0.map { "\($0.key):\($0.value.contentKey)" }.joined(separator: ",") + "}" }
            ?? ""
    }

    /// A field, in either form, with keys added or replaced. Nil removes one.
    func setting(_ keys: [(String, Node?)]) -> Node {
        let old: [(String, Node?)] = entries?.map { ($0.key, $0.value) } ?? [("type", self)]
        let all = (old.filter { pair in !keys.contains { $0.0 == pair.0 } } + keys).filter { $0.1 != nil }
        return all.count == 1 && all[0].0 == "type" ? all[0].1 ?? self : .map(all, at: location)
    }
}
