import RestGenJSON

/// A key of `paths` without the marks that frameworks leave in its placeholders, such as `{+name}` or `{id:int}`.
struct PathKey {
    private(set) var text: String = ""
    /// The parameters whose values are meant to span several segments.
    private(set) var spans: [String: SegmentSpan] = [:]

    /// `declared` has the names of the path parameters.
    init(_ written: String, declared: Set<String>) {
        var pending = ""
        var depth = 0
        for character in written {
            pending.append(character)
            if character == "{" { depth += 1 }
            if depth == 0 {
                text += pending
                pending = ""
            } else if character == "}" {
                depth -= 1
                if depth == 0 {
                    append(String(pending.dropFirst().dropLast()), declared: declared)
                    pending = ""
                }
            }
        }
        text += pending
    }

    private mutating func append(_ placeholder: String, declared: Set<String>) {
        // `{?page,size}` only repeats the query parameters.
        if placeholder.hasPrefix("?") { return }
        if declared.contains(placeholder), !placeholder.hasPrefix("+"), !placeholder.contains("=") {
            text += "{\(placeholder)}"
            return
        }
        let marks: Set<Character> = ["+", "*", ":", "=", "?"]
        let rest: Substring = placeholder.drop(while: { $0 == "+" || $0 == "*" })
        let bare: String = String(rest.prefix(while: { !marks.contains($0) }))
        let alike: String? = declared.sorted().first(where: { $0.lowercased() == bare.lowercased() })
        let name: String = declared.contains(bare) ? bare : alike ?? bare
        text += "{\(name)}"
        let tail: String = String(rest.dropFirst(bare.count))
        let wildcards: Set<String> = ["+", "*", ":.+", ":.*", ":path"]
        if rest.count < placeholder.count || wildcards.contains(tail) { spans[name] = .any }
        if tail.hasPrefix("=") { spans[name] = SegmentSpan.read(placeholder: tail).span.map { $0.isValid ? $0 : .any } }
    }
}
