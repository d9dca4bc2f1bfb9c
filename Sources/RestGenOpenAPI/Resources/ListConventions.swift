import RestGenSchema

/// Where a reply has its records, and how the next page is asked for.
struct ListConventions {
    /// What may stand beside the records without being data that a caller would miss.
    private static let pageWords: Set<String> = [
        "count", "total", "totalcount", "next", "previous", "hasmore", "object", "url", "meta", "links", "firstid",
        "lastid", "nextcursor", "nextpagetoken", "page", "perpage", "pagesize", "limit", "offset",
    ]

    private(set) var envelope: String?
    private(set) var isOptional: Bool = false
    /// The keys of `pagination`; none if the list comes whole.
    private(set) var pagination: [(String, String)] = []
    /// The query parameters that pagination supplies.
    private(set) var parameters: Set<String> = []

    init?(_ operation: DocumentOperation, model: Node, key: String, shapes: SchemaInspector) {
        guard let schema = operation.soleReply(shapes) else { return nil }
        var others: [Property] = []
        if shapes.item(schema).flatMap(shapes.core) !== model {
            let properties = shapes.properties(schema) ?? []
            guard let list = properties.first(where: { shapes.item($0.schema).flatMap(shapes.core) === model }),
                Self.isStep(list.name)
            else { return nil }
            (envelope, isOptional) = (list.name, !list.isRequired || list.isNullable)
            others = properties.filter { $0.name != list.name }
            let counter = Self.word(list.name) + "count"
            guard others.allSatisfy({ Self.pageWords.contains(Self.word($0.name)) || Self.word($0.name) == counter })
            else { return nil }
        }
        paginate(operation, beside: others, key: key, shapes: shapes)
        if pagination.isEmpty, !others.isEmpty { return nil }
    }

    /// Whether a key can be written in a path as it is.
    static func isStep(_ key: String) -> Bool {
        !key.isEmpty && key != "none" && key.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" || $0 == "-" }
    }

    private static func word(_ name: String) -> String { name.lowercased().filter { $0 != "_" && $0 != "-" } }

    private mutating func paginate(
        _ operation: DocumentOperation, beside others: [Property], key: String, shapes: SchemaInspector
    ) {
        func parameter(_ kind: String, _ words: String...) -> String? {
            operation.parameters.first {
                $0.place == "query" && !$0.isRequired && words.contains(Self.word($0.name))
                    && shapes.kind($0.schema) == kind
            }?.name
        }
        var paths = others.map { (word: Self.word($0.name), path: $0.name, schema: $0.schema) }
        for outer in others where outer.name == "meta" || outer.name == "links" {
            paths += (shapes.properties(outer.schema) ?? []).filter { Self.isStep($0.name) }
                .map { (Self.word($0.name), "\(outer.name).\($0.name)", $0.schema) }
        }
        func path(_ kind: String, _ words: String...) -> String? {
            paths.first { words.contains($0.word) && shapes.kind($0.schema) == kind }?.path
        }
        let size = parameter("integer", "perpage", "pagesize", "limit")
        let more = path("boolean", "hasmore")
        let total = path("integer", "total", "totalcount", "count", Self.word(envelope ?? "") + "count")
        var next = path("string", "next", "nextpageurl", "nextcursor", "nextpagetoken")
        let style: String
        let name: String
        if let cursor = parameter("string", "cursor", "pagetoken"), next != nil {
            (style, name) = ("cursor", cursor)
        } else if let cursor = parameter("string", "startingafter", "after"), more != nil, let envelope,
            Self.isStep(key)
        {
            (style, name, next) = ("cursor", cursor, "\(envelope)[-1].\(key)")
        } else if let page = parameter("integer", "page") {
            let hasLink = operation.successes.contains { $0.headers.contains("link") }
            let schema = operation.parameters.first { $0.name == page }?.schema.flatMap(shapes.core)
            // Pages that count from zero would be skipped.
            guard hasLink || (schema?["default"] ?? schema?["minimum"])?.text != "0" else { return }
            (style, name) = (hasLink ? "link" : "page", page)
        } else if let offset = parameter("integer", "offset", "skip") {
            (style, name) = ("offset", offset)
        } else {
            return
        }
        let nameKey = style == "link" ? "page" : style
        let sizeValue = style != "offset" ? size : size == "limit" ? nil : size ?? "none"
        let keys: [(String, String?)] = [
            ("style", style), (nameKey, name == nameKey ? nil : name), ("size", sizeValue), ("next", next),
            ("more", more), ("total", total),
        ]
        pagination = keys.compactMap { key, value in value.map { (key, $0) } }
        parameters = Set([name, size].compactMap { $0 })
    }
}
