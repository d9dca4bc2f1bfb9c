/// One piece of a parsed template.
enum MustacheNode {
    /// A tag's name, and where the tag starts in its template, in bytes.
    final class Name {
        let text: String
        /// The part before the first dot, which is looked for in every enclosing context. Nil for `{{.}}`.
        let head: String?
        let tail: [String]
        let hasTail: Bool
        let offset: Int

        init(_ text: String, offset: Int) {
            let parts = text == "." ? [] : text.split(separator: ".", omittingEmptySubsequences: false)
            self.text = text
            self.head = parts.first.map(String.init)
            self.tail = parts.dropFirst().map(String.init)
            self.hasTail = parts.count > 1
            self.offset = offset
        }
    }

    case text(String)
    case variable(Name, escaped: Bool)
    case section(Name, inverted: Bool, body: [MustacheNode])
    case partial(Name, indentation: String)
}
