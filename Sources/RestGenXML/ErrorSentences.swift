import RestGenJSON

/// Rails' field errors in XML, `<errors><error>Title can't be blank</error></errors>`, and the JSON of the same errors.
struct ErrorSentences: Sendable {
    /// Each key of the request with the way that a sentence about it starts, longest first.
    private let starts: [(key: String, text: String)]

    init(keys: [String]) { starts = keys.map { ($0, Self.start(for: $0)) }.sorted { $0.1.count > $1.1.count } }

    /// Nil unless the document is such a list.
    static func sentences(in root: Element) -> [String]? {
        let isList = root.name == "errors" && root.children.allSatisfy { $0.name == "error" && $0.children.isEmpty }
        return isList ? root.children.map(\.text) : nil
    }

    /// Nil unless the value is lists of messages by key.
    static func sentences(in errors: JSONValue) -> [String]? {
        guard let errors = errors.object, errors.values.allSatisfy({ $0.array != nil }) else { return nil }
        return errors.flatMap { key, messages in
            (messages.array ?? []).map { (key == "base" ? "" : start(for: key)) + ($0.string ?? $0.description) }
        }
    }

    /// A sentence that starts with no field's name goes under `base`.
    func messagesByKey(_ sentences: [String]) -> JSONValue {
        var messages: [String: [JSONValue]] = [:]
        for sentence in sentences {
            let (key, start) = starts.first { sentence.hasPrefix($0.text) } ?? ("base", "")
            messages[key, default: []].append(.string(String(sentence.dropFirst(start.count))))
        }
        return .object(JSONObject(messages.sorted { $0.key < $1.key }.map { ($0.key, .array($0.value)) }))
    }

    /// As Rails humanises an attribute: `published_on` is "Published on", and `post_id` is "Post".
    private static func start(for key: String) -> String {
        let words = (key.hasSuffix("_id") ? key.dropLast(3) : key[...]).split(separator: "_").joined(separator: " ")
        return words.prefix(1).uppercased() + words.dropFirst().lowercased() + " "
    }
}
