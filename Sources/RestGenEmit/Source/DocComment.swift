import RestGenSchema

/// A schema's prose as the lines of a `///` comment, from which no character can escape.
struct DocComment {
    private(set) var lines: [String] = []

    init(_ text: String?) { add(text) }

    /// Adds a paragraph.
    mutating func add(_ text: String?) {
        guard let text else { return }
        let paragraph = Self.lines(of: text)
        if !lines.isEmpty, !paragraph.isEmpty { lines.append("") }
        lines += paragraph
    }

    /// Says in prose what an attribute cannot, since generated code must use the declaration without a warning.
    mutating func add(_ deprecation: Deprecation?) {
        add(deprecation.map { "- Warning: Deprecated." + ($0.message.map { " " + $0 } ?? "") })
    }

    var context: TemplateValue { .list(lines.map(TemplateValue.string)) }

    static func attribute(for deprecation: Deprecation) -> String {
        "@available(*, deprecated" + (deprecation.message.map { ", message: " + StringLiteral.quoted($0) } ?? "") + ")"
    }

    private static func lines(of text: String) -> [String] {
        var lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map { line in
            String(String.UnicodeScalarView(line.unicodeScalars.map { StringLiteral.isInvisible($0) ? " " : $0 }))
        }
        while lines.last?.allSatisfy(\.isWhitespace) == true { lines.removeLast() }
        return lines.flatMap { LineWrapping.prose($0, width: 108) }
    }
}
