/// Turns the offsets of mismatches into paths, in one more pass over the text.
struct MismatchLocator {
    private var json: JSONReader
    private var steps: [JSONPath.Step] = []
    private var paths: [Int: [JSONPath.Step]?] = [:]

    /// Throws if the text is not JSON, since that is then the first thing to know.
    static func errors(for mismatches: [Mismatch], in bytes: UnsafeRawBufferPointer) throws -> [RESTDecodingError] {
        var locator = MismatchLocator(json: JSONReader(bytes))
        for mismatch in mismatches { locator.paths[mismatch.offset] = .some(nil) }
        try locator.walk()
        try locator.json.finish()
        return try mismatches.map { mismatch in
            let steps = (locator.paths[mismatch.offset] ?? nil) ?? []
            var reader = JSONReader(bytes)
            reader.offset = mismatch.offset
            if mismatch.isSecret, mismatch.missing == nil {
                return RESTDecodingError(
                    path: JSONPath(steps: steps), expected: mismatch.expected, found: try reader.peek().phrase,
                    cause: nil)
            }
            if let inner = mismatch.cause as? RESTDecodingError {
                return RESTDecodingError(
                    path: JSONPath(steps: steps + inner.path.steps), expected: inner.expected, found: inner.found,
                    cause: inner.cause)
            }
            return RESTDecodingError(
                path: JSONPath(steps: steps + (mismatch.missing?.steps ?? [])), expected: mismatch.expected,
                found: mismatch.missing == nil ? try phrase(&reader, quotesText: mismatch.quotesValue) : "nothing",
                cause: mismatch.cause)
        }
    }

    private static func phrase(_ reader: inout JSONReader, quotesText: Bool) throws -> String {
        let kind = try reader.peek()
        guard kind == .number || kind == .bool || (kind == .string && quotesText) else { return kind.phrase }
        let text = try reader.value().description
        return text.count > 48 ? text.prefix(45) + "…" : text
    }

    private mutating func walk() throws {
        let kind = try json.peek()
        if paths[json.offset] != nil { paths[json.offset] = steps }
        guard kind == .array || kind == .object else { return try json.skipValue() }
        try json.open()
        var count = 0
        while try kind == .array ? json.nextItem(isFirst: count == 0) : json.nextMember(isFirst: count == 0) {
            steps.append(kind == .array ? .index(count) : try nextKey())
            try walk()
            steps.removeLast()
            count += 1
        }
    }

    private mutating func nextKey() throws -> JSONPath.Step {
        let token = try json.key()
        return .key(try json.text(of: token))
    }
}
