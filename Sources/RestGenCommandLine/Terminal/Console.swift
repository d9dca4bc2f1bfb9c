import RestGenSchema

/// A standard stream. Nothing is buffered, so the two keep their order in one pipe.
package struct Console: Sendable {
    package static let output: Console = Console(descriptor: 1, name: "standard output")
    package static let errors: Console = Console(descriptor: 2, name: "standard error")

    private let descriptor: Int32
    private let name: String

    package var isColored: Bool {
        Platform.isTerminal(descriptor) && (Platform.environment("NO_COLOR") ?? "").isEmpty
            && Platform.environment("TERM") != "dumb"
    }

    package func write(_ text: String) throws(FileError) {
        try FileError.wrapping("write to", name) { try Platform.send(Array(text.utf8), to: descriptor) }
    }

    /// `text` in the style of an ANSI code, if this stream shows colour.
    func paint(_ text: String, _ code: String) -> String {
        isColored ? "\u{1B}[\(code)m\(text)\u{1B}[0m" : text
    }

    /// Reports a fault that has no place in a source file.
    package static func report(_ severity: Diagnostic.Severity, _ message: String, followedBy details: String = "") {
        let label = errors.paint("\(severity.rawValue):", severity == .error ? "1;31" : "1;33")
        try? errors.write("restgen: \(label) \(message.printable)\n\(details)")
    }

    package static func report(_ diagnostics: [Diagnostic], in sources: [SourceText]) {
        var renderer = DiagnosticRenderer(sources: sources, colored: errors.isColored)
        try? errors.write(diagnostics.map { renderer.render($0) + "\n" }.joined())
    }
}
