import RestGenSchema

/// What a JSON Schema describes, whichever of its many spellings it has. Its children are still schemas.
final class SchemaShape {
    struct Variant {
        /// The tag's value, if the union has a tag and the variant is an object.
        var word: String?
        var schema: Node
        /// The schema as its union lists it, before the union's own properties are added.
        var written: Node
    }

    enum Kind {
        case free
        case null
        /// The reason why it cannot be typed.
        case untypable(String)
        /// The name of a built-in type.
        case scalar(String)
        case enumeration([Node])
        case list(Node?)
        case tuple([Node], required: Int)
        case map(Node?)
        case object([Property], extra: Node?)
        case union([Variant], tag: String?)
        /// Another schema, to which a union has come down.
        case same(Node)
    }

    let node: Node
    var kind: Kind = .free
    var isNullable: Bool = false
    /// The keywords of the schema and of all that it is made of; the outermost wins.
    var keywords: EntryTable = EntryTable()
    /// The schema and all that it is made of.
    var parts: Set<ObjectIdentifier> = []
    /// The `T` of a union `"" | T`.
    var nonEmpty: Node?
    /// The properties with what their own schemas say of them, once that has been asked for.
    var completedProperties: [Property]?

    init(_ node: Node) { self.node = node }

    var properties: [Property]? {
        if case .object(let properties, _) = kind { properties } else { nil }
    }

    var values: [Node]? {
        if case .enumeration(let values) = kind { values } else { nil }
    }

    /// The built-in type of a scalar, or of an enum's values.
    var scalar: String? {
        if case .scalar(let name) = kind { return name }
        return values.map { $0.first?.plainText == nil ? "string" : "int" }
    }

    var children: [Node] {
        switch kind {
        case .list(let item), .map(let item): item.map { [$0] } ?? []
        case .tuple(let items, _): items
        case .object(let properties, let extra): properties.map(\.schema) + (extra.map { [$0] } ?? [])
        case .union(let variants, _): variants.map(\.schema)
        default: []
        }
    }
}
