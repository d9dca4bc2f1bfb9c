import RestGenJSON

/// The members of a text that has already been read as JSON, or as JSON Lines.
extension SourceText {
    /// Visits each member in the order of the text, with the place of its key, whether its object has had that key
    /// before, and a reader that stands at its value.
    package func forEachJSONMember(_ visit: (String, _ place: () -> SourceLocation, Bool, JSONReader) -> Void) {
        try? bytes.withUnsafeBytes { buffer in
            var reader = JSONReader(buffer)
            var positions = PositionCounter(path: path, bytes: reader.bytes, count: reader.count)
            // For each open container, the keys so far if it is an object.
            var open: [Set<String>?] = []
            while reader.nextByte() != 0 {
                let kind = try reader.peek()
                var isFirst = kind == .array || kind == .object
                if isFirst {
                    try reader.open()
                    open.append(kind == .object ? [] : nil)
                } else {
                    try reader.skipValue()
                }
                while let isObject = open.last.map({ $0 != nil }),
                    try !(isObject ? reader.nextMember(isFirst: isFirst) : reader.nextItem(isFirst: isFirst))
                {
                    open.removeLast()
                    isFirst = false
                }
                guard let last = open.indices.last, open[last] != nil else { continue }
                let token = try reader.key()
                let key = try reader.text(of: token)
                let isRepeat = open[last]?.insert(key).inserted == false
                visit(key, { positions.location(at: token.start - 1) }, isRepeat, reader)
            }
        }
    }

    /// A warning for each key that an object repeats, at its first repeat.
    package func repeatedJSONKeys() -> [Diagnostic] {
        var (firsts, counts) = ([(key: String, place: SourceLocation)](), [String: Int]())
        forEachJSONMember { key, place, isRepeat, _ in
            guard isRepeat else { return }
            if counts[key] == nil { firsts.append((key, place())) }
            counts[key, default: 0] += 1
        }
        return firsts.map { key, place in
            let others = counts[key].flatMap { $0 > 1 ? " (and \($0 - 1) more like this)" : nil } ?? ""
            return Diagnostic(.warning, "repeated key \(key.quoted); only its first value counts\(others)", at: place)
        }
    }
}
