import RestGenJSON
import RestGenSchema

extension SegmentSpan {
    /// Nil unless a path parameter says that its slashes divide segments.
    init?(parameter: Node, schema: Node?) {
        let flags = ["allowReserved", "x-multi-segment", "x-ms-skip-url-encoding"]
        if let span = parameter["x-restgen-segments"]?.text.map({ SegmentSpan($0) }), span.isValid {
            self = span
        } else if let span = schema?["pattern"]?.text.flatMap(Self.resourceName) {
            self = span
        } else if flags.contains(where: { parameter[$0]?.flag == true }) {
            self = .any
        } else {
            return nil
        }
    }

    /// Google's style names a record by its place: `users/[^/]+/memos/[^/]+`.
    private static func resourceName(_ pattern: String) -> SegmentSpan? {
        var text = pattern.filter { $0 != "^" && $0 != "$" && $0 != "\\" }
        for (written, wildcard) in [("[/]+", "*"), ("[/]*", "*"), (".+", "**"), (".*", "**")] {
            text = text.replacing(written, with: wildcard)
        }
        let span = SegmentSpan(text)
        return span.isValid && span.segments.count > 1 && text.first?.isLetter == true ? span : nil
    }
}
