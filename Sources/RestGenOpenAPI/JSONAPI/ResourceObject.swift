import RestGenSchema

/// The schema of a JSON:API resource object, with its `attributes` and `relationships` side by side.
struct ResourceObject {
    struct Relationship {
        let name: String
        let node: Node
        let type: String
        /// The schema of the `id` in its linkage.
        let id: Node?
        let isMany: Bool
        let isNullable: Bool
    }

    /// A schema together with all that it refers to or extends.
    struct View {
        private var parts: [Node] = []
        let references: ReferenceResolver

        /// A choice of one schema or null counts as that schema.
        init(_ node: Node?, _ references: ReferenceResolver) {
            self.references = references
            var (pending, seen) = (node.map { [$0] } ?? [], Set<ObjectIdentifier>())
            while let part = pending.popLast() {
                guard seen.insert(ObjectIdentifier(part)).inserted else { continue }
                parts.append(part)
                if let target = part["$ref"].flatMap({ references.target(of: $0, isQuiet: true) }) {
                    pending.append(target.node)
                }
                pending += (part["allOf"]?.items ?? []).reversed()
                let choices = (part["oneOf"] ?? part["anyOf"])?.items ?? []
                if choices.filter({ $0["type"]?.text != "null" }).count == 1 { pending += choices.reversed() }
            }
        }

        subscript(keyword: String) -> Node? { parts.lazy.compactMap { $0[keyword] }.first }

        var properties: [Node.Entry] {
            var seen: Set<String> = []
            return parts.flatMap { $0["properties"]?.entries ?? [] }.filter { seen.insert($0.key).inserted }
        }

        var required: [Node] { parts.flatMap { $0["required"]?.items ?? [] } }

        var isNullable: Bool {
            parts.contains { part in
                part["nullable"]?.flag == true
                    || (part["type"].map { $0.items ?? [$0] } ?? []).contains { $0.text == "null" }
            }
        }

        func node(of name: String) -> Node? { parts.lazy.compactMap { $0["properties"]?[name] }.first }
        func property(_ name: String) -> View { View(node(of: name), references) }

        /// The one value that its `type` property has.
        var resourceType: String? {
            let schemas = parts.compactMap { $0["properties"]?["type"] }.map { View($0, references) }
            if let values = schemas.lazy.compactMap({ $0["const"].map { [$0] } ?? $0["enum"]?.items }).first {
                return values.count == 1 ? values[0].text : nil
            }
            return schemas.lazy.compactMap { ($0["default"] ?? $0["example"])?.text }.first
        }
    }

    let type: String
    let location: SourceLocation
    /// Whether the document holds a list of them.
    let isList: Bool
    let id: Node?
    let isIDRequired: Bool
    let description: Node?
    let attributes: [Node.Entry]
    /// Those whose linkage has one known type.
    let relationships: [Relationship]
    let required: [Node]

    /// The primary data of a document. Nil if that is anything else, such as the linkage of one relationship.
    init?(inDocument schema: Node, _ references: ReferenceResolver) {
        let data = View(schema, references).property("data")
        let object = data["items"].map { View($0, references) } ?? data
        guard let type = object.resourceType, !Words.split(type).isEmpty,
            object.node(of: "attributes") ?? object.node(of: "relationships") != nil
        else { return nil }
        let (own, linked) = (object.property("attributes"), object.property("relationships"))
        (self.type, location, isList) = (type, schema.location, data["items"] != nil)
        (id, isIDRequired) = (object.node(of: "id"), object.required.contains { $0.text == "id" })
        (description, required) = (object["description"], own.required + linked.required)
        attributes = own.properties.filter { $0.key != "id" }
        let taken = Set(attributes.map(\.key) + ["id"])
        relationships = linked.properties.filter { !taken.contains($0.key) }.compactMap { entry in
            let relationship = View(entry.value, references)
            let data = relationship.property("data")
            let identifier = data["items"].map { View($0, references) } ?? data
            guard let type = identifier.resourceType, !Words.split(type).isEmpty else { return nil }
            let notes = ["description", "readOnly", "deprecated"].map { ($0, relationship[$0]) }
            return Relationship(
                name: entry.key, node: .map(notes, at: entry.location), type: type, id: identifier.node(of: "id"),
                isMany: data["items"] != nil, isNullable: relationship.isNullable || data.isNullable)
        }
    }
}
