import RestGenSchema

/// Finds the key that tells a union's objects apart, and its value for each.
struct TagReader {
    typealias Member = UnionReader.Member

    let reader: ShapeReader

    /// Nil if no key does.
    func union(of members: [Member], discriminator: Node?) -> SchemaShape.Kind? {
        if let discriminator, let tag = discriminator.text ?? discriminator["propertyName"]?.text {
            if let variants = variants(of: members, tag: tag, mapping: mapping(of: discriminator)) {
                return .union(variants, tag: tag)
            }
            reader.context.warn(
                kind: "discriminator",
                "'\(tag.printable)' does not tell these variants apart, so the one that fits best is read",
                at: discriminator.location)
            return nil
        }
        let objects = members.compactMap(\.view.shape.properties)
        guard objects.count > 1 else { return nil }
        for property in objects[0] where property.isRequired {
            if let variants = variants(of: members, tag: property.name, mapping: nil) {
                return .union(variants, tag: property.name)
            }
        }
        return nil
    }

    func mapping(of discriminator: Node) -> [(word: String, schema: Node)] {
        (discriminator["mapping"]?.entries ?? []).compactMap { entry in
            guard let text = entry.value.text else { return nil }
            let isLocal = text.hasPrefix("#") || !text.utf8.contains { $0 == 0x2E || $0 == 0x2F }
            let target =
                reader.components.byKey[text]?.node
                ?? (isLocal
                    ? reader.context.references.target(of: entry.value, isQuiet: true)?.node
                    : reader.follow(entry.value))
            if target == nil, isLocal {
                reader.context.warn(
                    kind: "mapping", "'\(text.printable)' names no schema, and is ignored", at: entry.value.location)
            }
            return target.flatMap(reader.context.resolve).map { (entry.key, $0) }
        }
    }

    /// - Parameter mapping: Nil where the document names no discriminator, and only constants can serve.
    private func variants(
        of members: [Member], tag: String, mapping: [(word: String, schema: Node)]?
    ) -> [SchemaShape.Variant]? {
        var mapped: [ObjectIdentifier: [String]] = [:]
        for (word, schema) in mapping ?? [] { mapped[ObjectIdentifier(schema), default: []].append(word) }
        var (variants, owners) = ([SchemaShape.Variant](), [String: ObjectIdentifier]())
        var (pending, seen) = (Array(members.reversed()), Set<ObjectIdentifier>())
        while let member = pending.popLast() {
            let shape = member.view.shape
            guard seen.insert(ObjectIdentifier(shape)).inserted else { continue }
            let written = reader.bases[ObjectIdentifier(member.written)]?.original ?? member.written
            let origin = reader.context.resolve(written) ?? written
            var words = mapped[ObjectIdentifier(origin)] ?? []
            switch shape.kind {
            case .object(let properties, _):
                let property = properties.first { $0.name == tag }
                // A branch for every other tag is what the union's own `unknown` case is.
                if words.isEmpty, property?.schema["not"]?["enum"] != nil { continue }
                if mapping == nil, property?.isRequired != true { return nil }
                if words.isEmpty { words = property.map { constants(of: $0.schema) } ?? [] }
                if mapping != nil, let key = reader.components[origin]?.key,
                    words.isEmpty || (words.count > 1 && mapped[ObjectIdentifier(origin)] == nil && words.contains(key))
                {
                    words = [origin["x-discriminator-value"]?.text ?? key]
                }
                if words.isEmpty { return nil }
            case .union(let inner, _) where words.isEmpty:
                pending += inner.reversed().map {
                    Member(schema: $0.schema, written: $0.written, view: reader.view(of: $0.schema))
                }
                continue
            case .map where words.isEmpty: return nil
            case .union, .map: break
            default:
                variants.append(.init(schema: member.schema, written: member.written))
                continue
            }
            for word in words {
                guard owners.updateValue(ObjectIdentifier(shape), forKey: word) == nil else { return nil }
                variants.append(.init(word: word, schema: member.schema, written: member.written))
            }
        }
        return owners.isEmpty ? nil : variants
    }

    /// Read without making a shape, since a property can lead back to the union.
    private func constants(of schema: Node) -> [String] {
        for part in reader.parts(of: schema).reversed() {
            guard let values = part.keywords["const"].map({ [$0] }) ?? part.keywords["enum"]?.items else { continue }
            var seen: Set<String> = []
            return values.compactMap { $0.isNull ? nil : $0.text }.filter { seen.insert($0).inserted }
        }
        return []
    }
}
