/// The segments that one placeholder of a path stands for, as in `{+name}` or `{name=users/*/memos/*}`.
package struct SegmentSpan: Hashable, Sendable, CustomStringConvertible {
    /// Any number of segments.
    package static let any: SegmentSpan = SegmentSpan("**")

    /// Each is a word, `*` for any one segment, or `**` for one or more.
    package let segments: [String]

    package init(_ pattern: String) {
        segments = pattern.split(separator: "/", omittingEmptySubsequences: false).map(String.init)
    }

    /// Takes apart what stands between a placeholder's braces.
    package static func read(placeholder text: String) -> (name: String, span: SegmentSpan?) {
        if text.hasPrefix("+") { return (String(text.dropFirst()), .any) }
        guard let mark = text.firstIndex(of: "=") else { return (text, nil) }
        let pattern = String(text[mark...].dropFirst())
        return (String(text[..<mark]), pattern == "*" ? nil : SegmentSpan(pattern))
    }

    /// What stands between the braces of a placeholder with this span.
    package func placeholder(named name: String) -> String { self == .any ? "+" + name : "\(name)=\(self)" }

    package var description: String { segments.joined(separator: "/") }

    /// Whether its words need no escapes, and it has at most one `**`.
    package var isValid: Bool {
        segments.count { $0 == "**" } <= 1
            && segments.allSatisfy {
                $0 == "*" || $0 == "**"
                    || ($0.contains { $0 != "." } && $0.utf8.allSatisfy(PercentEncoding.isUnreserved))
            }
    }

    /// Whether a value with these segments is one that the placeholder stands for.
    package func fits(_ given: [String]) -> Bool {
        var wanted = segments
        if let open = wanted.firstIndex(of: "**") {
            let count = max(1, given.count - wanted.count + 1)
            wanted.replaceSubrange(open...open, with: repeatElement("", count: count))
        }
        return given.count == wanted.count
            && zip(given, wanted).allSatisfy { $1.isEmpty || ($1 == "*" ? !$0.isEmpty : $0 == $1) }
    }
}
