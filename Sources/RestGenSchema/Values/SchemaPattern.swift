/// Compiles the regular expression of a `pattern`.
package enum SchemaPattern {
    package struct Fault: Error {
        let message: String
    }

    package static func compile(_ pattern: String) throws(Fault) -> Regex<AnyRegexOutput> {
        // The standard library's parser recurses on groups and classes, with large frames.
        var (depth, deepest) = (0, 0)
        var isEscaped = false
        for byte in pattern.utf8 {
            if !isEscaped, byte == 0x28 || byte == 0x5B { depth += 1 }
            if !isEscaped, byte == 0x29 || byte == 0x5D { depth = max(0, depth - 1) }
            isEscaped = !isEscaped && byte == 0x5C
            deepest = max(deepest, depth)
        }
        guard deepest <= 32 else { throw Fault(message: "invalid pattern: its groups nest more than 32 deep") }
        do {
            return try Regex(pattern)
        } catch {
            throw Fault(message: "invalid pattern \(pattern.quoted): \(error)")
        }
    }
}
