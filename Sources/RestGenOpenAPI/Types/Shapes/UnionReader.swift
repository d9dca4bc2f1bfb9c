import RestGenSchema

/// Reads `oneOf`, `anyOf` and discriminators, and collapses the unions that one plain type can stand for.
struct UnionReader {
    struct Member {
        var schema: Node
        var written: Node
        var view: SchemaView
    }

    /// How many variants the unions under one `allOf` can multiply to.
    private static let productLimit: Int = 256

    let reader: ShapeReader
    let shape: SchemaShape
    private var location: SourceLocation { shape.node.location }

    /// Nil if the schema leaves nothing to choose.
    func kind(parts: [(node: Node, keywords: EntryTable)]) -> SchemaShape.Kind? {
        guard shape.keywords.has("oneOf") || shape.keywords.has("anyOf") else { return family(parts) }
        // An export's open enum: its values, or any other. An imported enum keeps unlisted values anyway.
        if shape.keywords["x-restgen-open-enum"]?.flag == true, let listed = shape.keywords["anyOf"]?.items?.first,
            let values = reader.view(of: listed).shape.values
        {
            return .enumeration(values)
        }
        var choices: [(members: [Node], discriminator: Node?)] = []
        for part in parts {
            for key in ["oneOf", "anyOf"] {
                guard let members = part.keywords[key]?.items, isChoice(members, parts.map(\.keywords)) else {
                    continue
                }
                choices.append((members, part.keywords["discriminator"] ?? shape.node["discriminator"]))
            }
        }
        guard let (members, discriminator) = choices.first else { return family(parts) }
        let hasCommonPart =
            choices.count > 1 || shape.keywords["properties"]?.entries?.isEmpty == false
            || shape.keywords["items"] != nil
        let product = choices.reduce(1) { min($0 * $1.members.count, Self.productLimit + 1) }
        let isTooMany = reader.isExhausted || (choices.count > 1 && product > Self.productLimit)
        if hasCommonPart, isTooMany { return .untypable("its unions have too many combinations") }
        return kind(of: members, discriminator: discriminator, addsCommonPart: hasCommonPart)
    }

    func kind(of schemas: [Node], discriminator: Node? = nil, addsCommonPart: Bool = false) -> SchemaShape.Kind {
        var members: [Member] = []
        for written in schemas {
            var member = Member(schema: written, written: written, view: reader.view(of: written))
            if member.view.isNullable { shape.isNullable = true }
            if case .null = member.view.shape.kind { continue }
            if case .free = member.view.shape.kind, member.view.isNullable { continue }
            if addsCommonPart, member.view.shape.scalar == nil, !isHeir(member) {
                member.schema = reader.combination(of: [shape.node, written], at: written.location)
                member.view = reader.view(of: member.schema)
            }
            if reader.isOpen(member.view.shape) {
                reader.context.warn(
                    kind: "own variant", "this variant leads back to its own union, and is left out",
                    at: written.location)
                continue
            }
            members.append(member)
        }
        if members.count == 1, discriminator == nil || members[0].view.shape.properties == nil {
            return .same(members[0].schema)
        }
        members = distinct(members.flatMap { member in member.view.component == nil ? opened(member) : [member] })
        if members.isEmpty { return shape.isNullable ? .null : .untypable("it has no variant") }
        for member in members {
            if case .free = member.view.shape.kind { return .free }
            if case .untypable = member.view.shape.kind { return member.view.shape.kind }
        }
        members = collapsed(members)
        // Variants that extend one base share its discriminator.
        let inherited =
            discriminator != nil || members.count < 2
            ? [] : members.map { Self.discriminator(in: reader.parts(of: $0.written)) }
        let discriminator =
            discriminator ?? inherited.first.flatMap { first in inherited.allSatisfy { $0 === first } ? first : nil }
        if let tagged = TagReader(reader: reader).union(of: members, discriminator: discriminator) { return tagged }
        if members.count == 1 { return .same(members[0].schema) }
        if members.count == 2, let empty = members.firstIndex(where: isEmptyString) {
            shape.nonEmpty = members[1 - empty].schema
        }
        return .union(members.map { .init(schema: $0.schema, written: $0.written) }, tag: nil)
    }

    /// Whether the members are different kinds of value, and not just rules for the one that `parts` describe.
    private func isChoice(_ members: [Node], _ parts: [EntryTable]) -> Bool {
        let isChosen = members.contains { member in
            shape.parts.contains(ObjectIdentifier(reader.context.resolve(member) ?? member))
        }
        if isChosen { return false }
        let types = ShapeReader.types(in: shape.keywords)
        let known = Set(parts.flatMap { $0["properties"]?.entries?.map(\.key) ?? [] })
        return members.contains { member in
            let keywords = ShapeReader.keywords(of: member)
            let stated = ShapeReader.types(in: keywords)
            if !stated.isEmpty, stated != types, stated != ["object"] || known.isEmpty { return true }
            return keywords.entries.contains { entry in
                let (key, value) = (entry.key, entry.value)
                if key == "properties" { return value.entries?.contains { !known.contains($0.key) } ?? false }
                return ShapeReader.structural.contains(key) && (key != "additionalProperties" || known.isEmpty)
            }
        }
    }

    /// A base with a discriminator stands for any of the schemas that extend it, and so does each of its heirs.
    private func family(_ parts: [(node: Node, keywords: EntryTable)]) -> SchemaShape.Kind? {
        let isRoot = shape.node["discriminator"] != nil
        guard isRoot || reader.components[shape.node] != nil, let discriminator = Self.discriminator(in: parts) else {
            return nil
        }
        let mapped = TagReader(reader: reader).mapping(of: discriminator).map(\.schema)
        var schemas = (reader.components.descendants(of: shape.node).map(\.node) + (isRoot ? mapped : [])).filter {
            $0 !== shape.node
        }
        guard !schemas.isEmpty else { return nil }
        if mapped.isEmpty || mapped.contains(where: { $0 === shape.node }) {
            let own = (shape.node.entries ?? []).filter { $0.key != "discriminator" && $0.key != "title" }
            let base = Node.map(own.map { ($0.key, $0.value) }, at: location)
            schemas.append(base)
            reader.bases[ObjectIdentifier(base)] = (base, shape.node)
        }
        return kind(of: schemas, discriminator: discriminator)
    }

    private static func discriminator(in parts: [(node: Node, keywords: EntryTable)]) -> Node? {
        parts.reversed().lazy.compactMap { $0.keywords["discriminator"] }.first
    }

    private func isHeir(_ member: Member) -> Bool { member.view.shape.parts.contains(ObjectIdentifier(shape.node)) }

    private func isEmptyString(_ member: Member) -> Bool { member.view.shape.values?.map(\.text) == [""] }

    /// The variants of a member that is a union with no tag of its own.
    private func opened(_ member: Member) -> [Member] {
        guard case .union(let variants, let tag) = member.view.shape.kind else { return [member] }
        let inner = variants.map { Member(schema: $0.schema, written: $0.written, view: reader.view(of: $0.schema)) }
        return tag == nil || member.schema !== member.written ? inner : [member]
    }

    private func distinct(_ members: [Member]) -> [Member] {
        var (shapes, texts) = (Set<ObjectIdentifier>(), Set<Int>())
        return members.filter {
            shapes.insert(ObjectIdentifier($0.view.shape)).inserted
                && ($0.view.component != nil || texts.insert(reader.fingerprints.of($0.schema)).inserted)
        }
    }

    /// Makes one member of all those that are strings, one of the numbers, and one of the Booleans.
    private func collapsed(_ members: [Member]) -> [Member] {
        var groups: [(type: String?, members: [Member])] = []
        for member in members {
            let type: String? =
                switch member.view.shape.scalar {
                case nil, "file": nil
                case "bool": "boolean"
                case "int", "int64", "double", "decimal": "number"
                default: "string"
                }
            if type != nil, let index = groups.firstIndex(where: { $0.type == type }) {
                groups[index].members.append(member)
            } else {
                groups.append((type, [member]))
            }
        }
        return groups.map { type, members in
            guard let type, members.count > 1 else { return members[0] }
            let enums = members.compactMap(\.view.shape.values)
            let named = members.filter { !isEmptyString($0) }
            // An enum keeps unlisted values, so a named one can hold the blank as it is.
            if enums.count == members.count, named.count == 1, named[0].view.component != nil { return named[0] }
            let scalars = Set(members.compactMap(\.view.shape.scalar))
            if enums.isEmpty, scalars.count == 1, scalars != ["string"] { return members[0] }
            let isWhole = scalars.isSubset(of: ["int", "int64"])
            let values = enums.count == members.count ? Node.list(enums.flatMap { $0 }, at: location) : nil
            let schema = Node.map(
                [("type", .text(isWhole ? "integer" : type, at: location)), ("enum", values)], at: location)
            return Member(schema: schema, written: schema, view: reader.view(of: schema))
        }
    }
}
