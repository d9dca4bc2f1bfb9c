import RestGenCYaml

/// libyaml's complaint, with advice for the mistakes that this language invites.
struct YAMLSyntaxError {
    let diagnostic: Diagnostic

    init(_ parser: yaml_parser_t, in source: SourceText) {
        let problem = parser.problem.map { String(cString: $0) } ?? "out of memory"
        guard parser.error != YAML_READER_ERROR else {
            let control = problem.hasPrefix("control") ? source.hintForControl(at: parser.problem_offset) : nil
            let message = control.map { "invalid YAML: " + $0 } ?? "the file is not UTF-8 or UTF-16 text: \(problem)"
            diagnostic = Diagnostic(.error, message, at: source.location(at: parser.problem_offset))
            return
        }
        let mark = parser.problem_mark
        var message = "invalid YAML: \(problem)"
        if let context = parser.context {
            message += " \(String(cString: context))"
            if parser.context_mark.line != mark.line {
                message += " that starts on line \(parser.context_mark.line + 1)"
            }
        }
        let starts = source.lineStarts()
        let line = mark.line < starts.count ? Array(source.line(startingAt: starts[mark.line]).unicodeScalars) : []
        // libyaml reads on past a false space, and fails a line or two later.
        let recent = starts.indices.prefix(mark.line + 1).suffix(4)
        let culprit = recent.lazy.compactMap { index in
            Self.falseSpace(in: source.line(startingAt: starts[index])).map { (line: index + 1, scalar: $0) }
        }
        if let hint = source.hintForWholeFile {
            message += "; \(hint)"
        } else if let (number, scalar) = culprit.first {
            message += "; line \(number) has \(String(scalar).quoted) where YAML needs a plain space"
        } else if let hint = Self.hint(for: problem, line: line, column: min(mark.column, line.count)) {
            message += "; \(hint)"
        }
        let location = SourceLocation(file: source.path, line: mark.line + 1, column: mark.column + 1)
        diagnostic = Diagnostic(.error, message, at: location)
    }

    /// One in the line's indentation, or after its dash or its first colon.
    private static func falseSpace(in line: String) -> Unicode.Scalar? {
        let scalars = line.unicodeScalars.drop { $0 == " " || $0 == "-" }
        let afterKey = scalars.drop { $0 != ":" && $0 != "#" }
        return [scalars.first, afterKey.first == ":" ? afterKey.dropFirst().first : nil].compactMap { $0 }.first(
            where: \.isFalseSpace)
    }

    private static func hint(for problem: String, line: [Unicode.Scalar], column: Int) -> String? {
        if line.prefix(while: { $0 == " " || $0 == "\t" }).contains("\t") { return "indent with spaces, not tabs" }
        if line.starts(with: "```".unicodeScalars) { return "remove the Markdown fences around the schema" }
        if problem.hasSuffix("Unicode character escape code") {
            return "write the character itself, or one escape such as \\U0001F600, not a surrogate pair"
        }
        if problem.hasSuffix("unknown escape character") { return "put text with backslashes in single quotes" }
        if problem.hasPrefix("mapping values are not allowed") {
            return "check the indentation, and put text that contains ': ' in quotes"
        }
        let found = column < line.count ? line[column] : nil
        let before = column > 0 ? line[column - 1] : nil
        if found == "?", before == "]" { return "write an optional list as list<T>?, or in quotes: \"[T]?\"" }
        if found == "[" { return "inside braces or brackets, put a path with an index in quotes: \"v[0]\"" }
        if found == "{" { return "inside braces or brackets, put a path with a placeholder in quotes: \"/x/{id}\"" }
        if before == "}" { return "put text that starts with '{' in quotes: \"{name}_id\"" }
        if before == "]" { return "put text that starts with '[' in quotes: \"[0].name\"" }
        return nil
    }
}
