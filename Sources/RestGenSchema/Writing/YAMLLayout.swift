/// Lays nodes out in lines: what is flow, what is a block, and where a blank line goes.
struct YAMLLayout {
    private static let width: Int = 120
    private static let mostFlowEntries: Int = 6
    /// Readers look no further than 1024 characters for the colon of a key that has no `?`.
    private static let longestSimpleKey: Int = 1000
    /// These maps are tables, which read best with one entry on each line.
    private static let tables: Set<String> = ["fields", "properties", "routes"]

    private(set) var text: String = ""

    mutating func write(document node: Node) {
        if let entries = node.entries, !entries.isEmpty {
            write(entries, indent: 0, continuesLine: false)
        } else if let items = node.items, !items.isEmpty {
            write(items, indent: 0, continuesLine: false)
        } else if let line = line(for: node, room: Self.width) {
            text += line + "\n"
        } else {
            writeLiteral(node.text ?? "", indent: 2)
        }
    }

    private mutating func write(_ entries: [Node.Entry], indent: Int, continuesLine: Bool) {
        let margin = String(repeating: " ", count: indent)
        var previous: (isTall: Bool, isMap: Bool)?
        for entry in entries {
            var key = YAMLScalar(key: entry).inline(inFlow: false)
            if key.utf8.count > Self.longestSimpleKey { key = "? \(key)\n\(margin)" }
            let isMap = entry.value.entries != nil
            let isTable = isMap && (indent == 0 || Self.tables.contains(entry.key))
            let line = line(for: entry.value, room: isTable ? 0 : Self.width - indent - key.utf8.count - 2)
            if let previous, previous.isTall || line == nil {
                if indent == 0 || (indent == 2 && !continuesLine && isMap && previous.isMap) { text += "\n" }
            }
            if previous != nil || !continuesLine { text += margin }
            previous = (line == nil, isMap)
            text += key
            if let line {
                text += line.isEmpty ? ":\n" : ": \(line)\n"
            } else {
                text += entry.value.text == nil ? ":\n" : ": "
                writeBlock(entry.value, indent: indent + 2, continuesLine: false)
            }
        }
    }

    private mutating func write(_ items: [Node], indent: Int, continuesLine: Bool) {
        let margin = String(repeating: " ", count: indent)
        var needsMargin = !continuesLine
        for item in items {
            if needsMargin { text += margin }
            needsMargin = true
            if let line = line(for: item, room: Self.width - indent - 2) {
                text += line.isEmpty ? "-\n" : "- \(line)\n"
            } else {
                text += "- "
                writeBlock(item, indent: indent + 2, continuesLine: true)
            }
        }
    }

    private mutating func writeBlock(_ node: Node, indent: Int, continuesLine: Bool) {
        switch node.content {
        case .mapping(let entries): write(entries, indent: indent, continuesLine: continuesLine)
        case .sequence(let items): write(items, indent: indent, continuesLine: continuesLine)
        case .scalar, .invalid: writeLiteral(node.text ?? "", indent: indent)
        }
    }

    private mutating func writeLiteral(_ literal: String, indent: Int) {
        let margin = String(repeating: " ", count: indent)
        var lines = literal.utf8.split(separator: 0x0A, omittingEmptySubsequences: false)
        let endsInBreak = literal.utf8.last == 0x0A
        if endsInBreak { lines.removeLast() }
        text += endsInBreak ? "|\n" : "|-\n"
        for line in lines { text += line.isEmpty ? "\n" : "\(margin)\(Substring(line))\n" }
    }

    /// Nil if the node takes several lines. A scalar is never folded, however long.
    private func line(for node: Node, room: Int) -> String? {
        guard case .scalar(let text, let isPlain) = node.content else { return flow(node, room: room, depth: 0) }
        let scalar = YAMLScalar(text, isPlain: isPlain)
        return scalar.suitsLiteralBlock ? nil : scalar.inline(inFlow: false)
    }

    /// Flow style holds scalars, and in a map also lists of them.
    private func flow(_ node: Node, room: Int, depth: Int) -> String? {
        var line = ""
        switch node.content {
        case .invalid:
            return "null"
        case .scalar(let text, let isPlain):
            guard text.utf8.count <= room, !(isPlain && text.isEmpty) else { return nil }
            let scalar = YAMLScalar(text, isPlain: isPlain)
            return scalar.suitsLiteralBlock ? nil : scalar.inline(inFlow: true)
        case .sequence(let items):
            guard !items.isEmpty else { return "[]" }
            guard depth < 2 else { return nil }
            for item in items {
                guard let value = flow(item, room: room, depth: 2) else { return nil }
                line += line.isEmpty ? "[\(value)" : ", \(value)"
                guard line.utf8.count < room else { return nil }
            }
            return line + "]"
        case .mapping(let entries):
            guard !entries.isEmpty else { return "{}" }
            guard depth == 0, entries.count <= Self.mostFlowEntries else { return nil }
            for entry in entries {
                guard let value = flow(entry.value, room: room, depth: 1) else { return nil }
                line += "\(line.isEmpty ? "{" : ", ")\(YAMLScalar(key: entry).inline(inFlow: true)): \(value)"
                guard line.utf8.count < room else { return nil }
            }
            return line + "}"
        }
    }
}
