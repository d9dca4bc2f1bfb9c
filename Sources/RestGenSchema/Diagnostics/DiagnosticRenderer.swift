/// Prints diagnostics as a compiler does, each with its source line and a caret.
package struct DiagnosticRenderer {
    /// The most of a line that is shown; minified JSON is one line of megabytes.
    private static let width = 160

    private let sources: [String: SourceText]
    private let isColored: Bool
    private var lineStarts: [String: [Int]] = [:]
    private var lastLine: (file: String, number: Int, scalars: [Unicode.Scalar])?

    package init(sources: [SourceText], colored: Bool = false) {
        self.sources = Dictionary(sources.map { ($0.path, $0) }) { first, _ in first }
        isColored = colored
    }

    /// Three lines, or one if the source is not at hand. There is no line break at the end.
    package mutating func render(_ diagnostic: Diagnostic) -> String {
        let location = diagnostic.location
        let color =
            switch diagnostic.severity {
            case .error: "1;31"
            case .warning: "1;33"
            case .note: "1;36"
            }
        let heading = [
            paint("\(location.description.printable):", "1"), paint("\(diagnostic.severity.rawValue):", color),
            paint(diagnostic.message.printable, "1"),
        ].joined(separator: " ")
        let line = line(at: location)
        guard !line.isEmpty else { return heading }

        let caret = min(max(location.column, 1) - 1, line.count)
        let start = line.count > Self.width ? max(0, caret - Self.width / 2) : 0
        let end = min(line.count, start + Self.width)
        let shown = line[start..<end].map { $0.isControl && $0 != "\t" ? "\u{FFFD}" : $0 }
        let lead = start > 0 ? "..." : ""
        let excerpt = lead + String(String.UnicodeScalarView(shown)) + (end < line.count ? "..." : "")
        let padding = String(repeating: " ", count: lead.count) + line[start..<caret].map(Self.blank).joined()
        let underline = "^" + String(repeating: "~", count: max(0, min(location.length, end - caret) - 1))
        return "\(heading)\n\(excerpt)\n\(padding)\(paint(underline, "1;32"))"
    }

    /// White space as wide as `scalar` is in a terminal.
    private static func blank(for scalar: Unicode.Scalar) -> String {
        if scalar.isASCII { return scalar == "\t" ? "\t" : " " }
        let properties = scalar.properties
        if properties.isGraphemeExtend { return "" }
        let isWide = properties.isIdeographic || properties.isEmojiPresentation
        return isWide || (0x3000...0x30FF).contains(scalar.value) || (0xAC00...0xD7A3).contains(scalar.value)
            ? "  " : " "
    }

    private mutating func line(at location: SourceLocation) -> [Unicode.Scalar] {
        if let lastLine, lastLine.file == location.file, lastLine.number == location.line { return lastLine.scalars }
        guard let source = sources[location.file] else { return [] }
        let starts = lineStarts[source.path] ?? source.lineStarts()
        lineStarts[source.path] = starts
        guard location.line >= 1, location.line <= starts.count else { return [] }
        let scalars = Array(source.line(startingAt: starts[location.line - 1]).unicodeScalars)
        lastLine = (location.file, location.line, scalars)
        return scalars
    }

    private func paint(_ text: String, _ code: String) -> String {
        isColored ? "\u{1B}[\(code)m\(text)\u{1B}[0m" : text
    }
}
