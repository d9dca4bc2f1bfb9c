import RestGenSchema

/// Turns the headers of an operation's successful replies into `replyHeaders`.
struct ReplyHeaderTranslator {
    /// HTTP gives these a date of its own form, whatever `format` a document names.
    private static let httpDates: Set<String> = ["date", "expires", "last-modified", "retry-after", "sunset"]

    let shapes: SchemaInspector

    func headers(of operation: DocumentOperation) -> [(String, Node?)] {
        var seen: Set<String> = ["content-type"]
        return operation.successes.flatMap(\.headerEntries).compactMap { entry in
            let name = entry.key.lowercased()
            guard seen.insert(name).inserted, shapes.context.isHeaderName(entry.key, at: entry.location),
                let header = shapes.context.resolve(entry.value)
            else { return nil }
            let isAlways =
                header["required"]?.flag == true && operation.successes.allSatisfy { $0.headers.contains(name) }
            let schema = header["schema"] ?? header
            let item = shapes.item(schema)
            let word = word(for: item ?? schema, isHTTPDate: Self.httpDates.contains(name))
            let doc: Node? = header["description"]?.prose.map { .text($0, at: entry.location) }
            let type = (item == nil ? word : "list<\(word)>") + (isAlways ? "" : "?")
            return (entry.key, .typed(type, [("doc", doc)], at: entry.location))
        }
    }

    /// No type is declared for a header, so an enum is its text or its number.
    private func word(for schema: Node, isHTTPDate: Bool) -> String {
        switch (shapes.kind(schema), shapes.core(schema)?["format"]?.text) {
        case ("integer", "int64"): "int64"
        case ("integer", _): "int"
        case ("number", _): "double"
        case ("boolean", _): "bool"
        case ("string", "date-time") where !isHTTPDate: "datetime"
        case ("string", "uuid"): "uuid"
        case ("string", "uri"), ("string", "uri-reference"): "url"
        default: "string"
        }
    }
}
