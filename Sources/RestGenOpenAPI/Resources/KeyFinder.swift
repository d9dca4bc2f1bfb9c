import RestGenSchema

/// Finds the property of a record whose value goes in the last placeholder of its path.
struct KeyFinder {
    /// Words that paths and models use for one another.
    private static let synonyms: [String: [String]] = [
        "id": ["uuid", "guid", "uid", "sid", "pk"], "pk": ["id"], "uuid": ["id"], "guid": ["id"], "uid": ["id"],
        "identifier": ["id"], "index": ["number"], "num": ["number"], "no": ["number"], "number": ["index"],
        "username": ["login"], "login": ["username"],
    ]
    private static let keyWords: Set<String> = ["id", "slug", "name", "key", "code", "number", "uuid", "username"]

    let shapes: SchemaInspector
    let properties: [Property]
    /// An operation at the path of one record.
    let operation: DocumentOperation
    /// The words of the collection's path and of the schema's name, each in lower case and singular.
    private let nouns: [String]
    private let recordNoun: String

    init(model: Node, properties: [Property], operation: DocumentOperation, shapes: SchemaInspector) {
        (self.shapes, self.operation) = (shapes, operation)
        self.properties = properties.filter { !$0.isWriteOnly }
        recordNoun = ResourcePath(of: operation).noun
        let names = [recordNoun, shapes.types.reader.view(of: model).component?.name ?? ""]
        nouns = names.flatMap(Words.split).map { Inflector.singular($0.lowercased()) }
    }

    /// In lower case, without what separates its words.
    static func plain(_ name: String) -> String { name.lowercased().filter { $0 != "_" && $0 != "-" } }

    var placeholder: String { operation.address.placeholders.last?.parameter ?? "" }

    /// Nil unless the candidate's type is one that a key can have.
    var key: Property? {
        guard let candidate, let schema = shapes.core(candidate.schema), schema["enum"] == nil else { return nil }
        let kind = shapes.kind(schema)
        let isText = kind == "string" && !["date", "date-time", "uri", "url", "byte"].contains(schema["format"]?.text)
        // JavaScript's servers call every number a `number`.
        return isText || kind == "integer" || kind == "number" && Self.plain(candidate.name) == "id" ? candidate : nil
    }

    var resourceName: ResourceName? {
        guard placeholder != "name" else { return nil }
        return property("name").flatMap { ResourceName($0, at: operation) }
    }

    /// The property that the placeholder stands for. Nil if the document leaves that in doubt.
    var candidate: Property? {
        if resourceName != nil { return property("name") }
        guard operation.address.nameLength == nil else { return nil }
        let words = Words.split(placeholder).map { $0.lowercased() }
        guard let last = words.last else { return nil }
        if let exact = property(words.joined()), shapes.isScalar(exact.schema) { return exact }
        let owner = words.dropLast()
        var names: [String] = []
        if words.contains("or") {
            names = words.filter(Self.keyWords.contains)
        } else if owner.isEmpty || owner.contains(where: nouns.contains) {
            names = [last] + (Self.synonyms[last] ?? []) + [Self.plain(recordNoun) + last]
        } else if last == "id" || last == "sid", property(owner.joined()) == nil {
            // With a property `user`, `{user_id}` would be the id of that and not of the record.
            names = [last]
        }
        if nouns.contains(Inflector.singular(last)) {
            // Prose says "name" for a login or a slug too.
            if described == ["name"], ["login", "username", "slug"].contains(where: { property($0) != nil }) {
                return nil
            }
            names += described.isEmpty || described == ["uuid"] ? described + ["id", "uuid"] : described
        }
        guard let found = names.lazy.compactMap(property).first else { return nil }
        // A placeholder that is text may take more than a numeric key, such as a name.
        let isText = shapes.kind(parameter?.schema) == "string"
        if shapes.kind(found.schema) == "integer", isText, !words.contains(where: { $0.hasSuffix("id") || $0 == "pk" })
        {
            return nil
        }
        return found
    }

    private var parameter: DocumentOperation.Parameter? {
        operation.parameters.first { $0.place == "path" && $0.name == placeholder }
    }

    /// The one property that the parameter's description begins by naming, as in "The slug of the team".
    private var described: [String] {
        let sentence = (parameter?.node["description"]?.text ?? "").prefix { $0 != "." }
        let named = Set(Words.split(String(sentence)).map { $0.lowercased() }).intersection(Self.keyWords)
        return named.count == 1 ? Array(named) : []
    }

    private func property(_ name: String) -> Property? { properties.first { Self.plain($0.name) == name } }
}
