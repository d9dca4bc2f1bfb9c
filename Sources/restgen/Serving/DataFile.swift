import RestGenCommandLine
import RestGenJSON
import RestGenMock
import RestGenSchema

/// The file of `--data`: one JSON object of collections.
struct DataFile {
    /// Finding each place takes a pass over the file.
    private static let warningLimit: Int = 100

    let json: JSONValue
    private let source: SourceText

    /// Throws a `Diagnostic` for what is wrong inside the file.
    init(path: String) throws {
        source = try SourceText(path: path, contents: try InputFile.bytes(at: path, limit: 256 << 20))
        json = try source.readingJSON { try JSONValue(parsing: $0) }
        guard json.object != nil else {
            throw Diagnostic(
                .error, "expected one object of collections, such as {\"posts\": []}", at: source.location(at: 0))
        }
    }

    /// The error at the line of the record or collection that it starts with; nil if it is about none of them.
    func fault(for error: MockError) -> Diagnostic? {
        let text = error.description
        for name in json.object?.keys ?? [] where text.hasPrefix(name + "[") || text.hasPrefix("'\(name)'") {
            let index = Int(text.dropFirst(name.count + 1).prefix { $0 != "]" })
            let start = index.flatMap { offset(of: [.key(name), .index($0)]) } ?? offset(of: [.key(name)]) ?? 0
            return Diagnostic(.error, text, at: source.location(at: start))
        }
        return nil
    }

    /// Tells of repeated keys and of what the mock has changed, each at its first place.
    func warnings(for changes: [DataChanges.Change]) -> [Diagnostic] {
        var warnings = changes.prefix(Self.warningLimit).map { change in
            let others = change.count > 1 ? " (and \(change.count - 1) more like this)" : ""
            return Diagnostic(
                .warning, "'\(JSONPath(steps: change.place))' \(change.message)\(others)".printable,
                at: source.location(at: offset(of: change.place) ?? 0))
        }
        if changes.count > warnings.count {
            let message = "\(changes.count - warnings.count) more keys are dropped or changed"
            warnings.append(Diagnostic(.warning, message, at: SourceLocation(file: source.path)))
        }
        return source.repeatedJSONKeys() + warnings
    }

    private func offset(of steps: [JSONPath.Step]) -> Int? {
        source.bytes.withUnsafeBytes { buffer in
            var reader = JSONReader(buffer)
            guard (try? reader.seek(JSONPath(steps: steps))) == true, (try? reader.peek()) != nil else { return nil }
            return reader.offset
        }
    }
}
