import RestGenSchema

extension TypeTranslator {
    /// The native field for `property`, which goes under the property's wire name.
    func field(_ property: Property, owner: String, use: Use) -> Node { member(property, owner: owner, use: use).node }

    /// Java's and .NET's tools write `type: object` alone for a field or an item that holds anything.
    func held(_ type: ImportedType, by schema: Node, use: Use) -> ImportedType {
        let view = reader.view(of: schema)
        guard case .map(nil) = view.shape.kind, view["properties"] == nil, use == .reply || use == .request else {
            return type
        }
        return ImportedType(form: .free, isOptional: type.isOptional)
    }

    func define(_ declaration: ImportedDeclaration, as view: SchemaView, use: Use) {
        let owner = declaration.name
        // What is said of an inline schema is said of its field, since other fields may share the type.
        if let component = view.component {
            declaration.notes = FieldNotes.describing(reader.view(of: component.node).keywords)
        }
        switch view.shape.kind {
        case .enumeration(let values):
            declaration.kind = .enumeration(cases(values, names: view["x-enum-varnames"] ?? view["x-enumNames"]))
        case .object(_, let extra):
            declaration.members = (properties(of: view.shape) ?? []).filter { use == .reply || !$0.isReadOnly }.map {
                member($0, owner: owner, use: use)
            }
            declaration.kind = .object(extra: extra.map { type(of: $0, named: owner + "Value", use: use) })
        case .tuple(let items, let required):
            declaration.members = items.enumerated().map { index, item in
                let property = Property(name: "item\(index + 1)", schema: item, isRequired: index < required)
                var member = member(property, owner: owner, use: use)
                member.options.insert(("from", .text("[\(index)]", at: item.location)), at: 0)
                return member
            }
        case .union(let variants, let tag):
            declaration.kind = .union(tag: tag)
            declaration.members = members(variants, owner: owner, use: use)
        default: break
        }
    }

    private func cases(_ values: [Node], names: Node?) -> Node {
        let location = values[0].location
        let words = names?.items?.compactMap(\.text) ?? []
        guard words.count == values.count, Set(words).count == words.count else { return .list(values, at: location) }
        return .map(zip(words, values).map { ($0, $1) }, at: location)
    }

    private func members(_ variants: [SchemaShape.Variant], owner: String, use: Use) -> [ImportedDeclaration.Member] {
        var names = VariantNames(taken: variants.compactMap(\.word))
        let objects = variants.compactMap { reader.view(of: $0.schema).shape.properties?.map(\.name) }
        let shared = objects.dropFirst().reduce(Set(objects.first ?? [])) { $0.intersection($1) }
        return variants.map { variant in
            let name =
                variant.word
                ?? names.claim(VariantNames.suggestion(for: variant.written, shared: shared, reader: reader))
            let isBase = reader.bases[ObjectIdentifier(variant.schema)] != nil
            let suggestion = name == "empty" ? "EmptyString" : TypeNames.joined(owner, isBase ? "Base" : name)
            let type = type(of: variant.schema, named: suggestion, use: use)
            return .init(name: name, type: type.unwrapped, location: variant.written.location)
        }
    }

    private func member(_ property: Property, owner: String, use: Use) -> ImportedDeclaration.Member {
        let location = property.schema.location
        let outer = reader.view(of: property.schema)
        // A form writes null as the empty string, so `"" | T` needs no union there.
        let schema = (use == .form ? outer.shape.nonEmpty : nil) ?? property.schema
        let view = reader.view(of: schema)
        var type = held(type(of: schema, named: TypeNames.joined(owner, property.name), use: use), by: schema, use: use)
        count(property, type)
        let isNullable = type.isOptional || schema !== property.schema
        type.isOptional = isNullable || !property.isRequired
        func flag(_ isSet: Bool) -> Node? { isSet ? .plain("true", at: location) : nil }
        var sendsNull: String?
        if isNullable, use != .parameter {
            sendsNull = property.isRequired ? "always" : use == .reply ? nil : "explicit"
        } else if use == .reply, property.isReadOnly, !property.isRequired, !property.isNullable {
            sendsNull = "never"
        }
        let constant = !type.isOptional && view.shape.values?.count == 1 ? view.shape.values?.first : nil
        // A type of its own carries its description; any other is spelled out here, and brings it along.
        let hasOwnType = type.objectName != nil || type.heldName != nil || view.shape.values != nil
        let keywords = outer.component != nil && hasOwnType ? outer.ownKeywords : outer.keywords
        var options: [(String, Node?)] = [
            ("readOnly", flag(use == .reply && property.isReadOnly)),
            ("writeOnly", flag(use == .reply && property.isWriteOnly)),
            ("sendsNull", sendsNull.map { .text($0, at: location) }), ("default", constant),
            ("secret", flag(view["format"]?.text?.lowercased() == "password")),
            // Servers write a missing URL as "", which is none.
            ("lossy", flag(use == .reply && type.isOptional && type.form == .scalar("url"))),
        ]
        options.append(("xml", XMLKeywords(reader: reader, context: context).field(property, type: type)))
        options += notes.limitsAndExample(of: view, type: type)
        options += FieldNotes.describing(keywords, default: constant == nil ? outer["default"] : nil)
        return .init(name: property.name, type: type, options: options, location: location)
    }

    private func count(_ property: Property, _ type: ImportedType) {
        guard type.innermost != .free,
            counted.updateValue(property.schema, forKey: ObjectIdentifier(property.schema)) == nil
        else { return }
        context.summary.fields += 1
        if type.innermost == .fallback { context.summary.fallbacks += 1 }
    }
}
