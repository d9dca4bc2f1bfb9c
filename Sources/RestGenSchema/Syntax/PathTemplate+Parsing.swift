import RestGenJSON

extension PathTemplate {
    struct Fault: Error {
        let reason: String
    }

    /// Reads `:name` at the start of a segment and `{name}`, `{+name}` or `{name=a/*}` anywhere.
    init(parsing text: String) throws(Fault) {
        guard text.utf8.first == 0x2F else {
            throw Fault(reason: "it must start with '/'; the host and any prefix go in 'api.baseURL'")
        }
        self.init([])
        var rest = Array(text.utf8)[...]
        var literal: [UInt8] = []
        var names: Set<String> = []
        while let byte = rest.popFirst() {
            let name: ArraySlice<UInt8>
            if byte == 0x7B {
                name = rest.prefix { $0 != 0x7D && $0 != 0x7B }
                guard rest.dropFirst(name.count).first == 0x7D, !name.prefix(while: { $0 != 0x3D }).contains(0x2F)
                else { throw Fault(reason: "a '{' has no '}'") }
                rest = rest.dropFirst(name.count + 1)
            } else if byte == 0x3A, literal.last == 0x2F {
                name = rest.prefix { $0.isLetterOrDigit || $0 == 0x5F || $0 >= 0x80 }
                rest = rest.dropFirst(name.count)
            } else {
                literal.append(byte)
                continue
            }
            let written = String(decoding: name, as: UTF8.self)
            let (placeholder, span) = SegmentSpan.read(placeholder: written)
            guard !placeholder.isEmpty else { throw Fault(reason: "a placeholder has no name") }
            guard span?.isValid ?? true else {
                throw Fault(reason: "after '=' a placeholder has words, '*' and at most one '**', joined by '/'")
            }
            guard names.insert(placeholder).inserted else {
                throw Fault(reason: "the placeholder \(placeholder.quoted) appears twice")
            }
            append(.literal(try Self.escaped(literal)))
            append(placeholder: written)
            literal = []
        }
        append(.literal(try Self.escaped(literal)))
        guard text.hasByte(where: { $0 == 0x2E }) else { return }
        guard !text.utf8.split(separator: 0x2F).contains(where: { $0.count <= 2 && $0.allSatisfy { $0 == 0x2E } })
        else { throw Fault(reason: "a segment cannot be '.' or '..'") }
    }

    /// Percent-encodes what a URL's path cannot hold, leaving the escapes that are there.
    static func escaped(_ bytes: [UInt8]) throws(Fault) -> String {
        guard !bytes.contains(0x3F), !bytes.contains(0x23) else {
            throw Fault(reason: "it cannot hold '?' or '#'; declare parameters under 'query'")
        }
        guard !bytes.contains(0x7D) else { throw Fault(reason: "a '}' has no '{'") }
        return PercentEncoding.complete(String(decoding: bytes, as: UTF8.self))
    }

    /// The path with `segment` after one slash.
    func appending(segment: Part) -> PathTemplate {
        var result = self
        if !description.hasSuffix("/") { result.append(.literal("/")) }
        result.append(segment)
        return result
    }

    /// The path with `suffix`, unless it ends so already. A final slash gives way to an extension.
    func appending(suffix: String) -> PathTemplate {
        guard case .literal(let last)? = parts.last else {
            return PathTemplate(parts + [.literal(suffix)], spans: spans)
        }
        if suffix.isEmpty || last.hasSuffix(suffix) || parts == [.literal("/")] { return self }
        return PathTemplate(
            parts.dropLast() + [.literal((last.hasSuffix("/") ? String(last.dropLast()) : last) + suffix)], spans: spans
        )
    }
}

extension Reporter {
    func pathTemplate(_ text: String, at location: SourceLocation) -> PathTemplate? {
        do {
            return try PathTemplate(parsing: text)
        } catch let fault {
            error("invalid path \(text.quoted): \(fault.reason)", at: location)
            return nil
        }
    }
}
