import RestGenJSON
import RestGenSchema

/// One input file: a JSON document, or several as in JSON Lines.
package struct Sample: Sendable {
    let source: SourceText
    let documents: [JSONValue]

    package init(path: String, contents: [UInt8]) throws(Diagnostic) {
        let source = try SourceText(path: path, contents: contents)
        self.source = source
        documents = try source.readingJSON { bytes in
            var reader = JSONReader(bytes)
            var documents: [JSONValue] = []
            repeat {
                documents.append(try reader.value())
                _ = reader.nextByte()
            } while reader.offset < reader.count
            return documents
        }
        guard documents.allSatisfy({ $0.object != nil || $0.array != nil }) else {
            throw Diagnostic(.error, "a sample must be a JSON object or a list", at: SourceLocation(file: path))
        }
        if documents.contains(where: { ($0["openapi"] ?? $0["swagger"])?.string != nil && $0["info"] != nil }) {
            throw Diagnostic(
                .error, "this is an OpenAPI document; use 'restgen import'", at: SourceLocation(file: path))
        }
    }

    var path: String { source.path }

    private static let noise: Set<String> = [
        "all", "create", "cursor", "data", "example", "get", "index", "list", "reply", "response", "sample", "show",
        "stdin",
    ]

    private var stem: [String] {
        let name = path.split(separator: "/").last?.prefix { $0 != "." } ?? ""
        return Words.split(String(name)).map { word in
            String(word.lowercased().reversed().drop(while: \.isNumber).reversed())
        }
    }

    var isNamedAsDatabase: Bool { stem.contains("db") || stem.contains("database") }

    /// What the file's name says that it holds: `posts` for `get-posts-page2.json`.
    var subject: String? {
        let words = stem.filter { $0.count > 1 && $0 != "page" && !Self.noise.contains($0) }
        return words.isEmpty ? nil : words.joined(separator: "_")
    }
}
