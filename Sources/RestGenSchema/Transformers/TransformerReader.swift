import RestGenJSON

/// Reads the `transformers` section.
struct TransformerReader {
    let context: Context
    private var reporter: Reporter { context.reporter }

    /// Makes the `swift:` names usable as types before any type is read.
    func declareSwiftTypes(_ entries: [Node.Entry]) {
        for name in entries.compactMap({ $0.value["swift"]?.text }) where Self.scalar(named: name) == nil {
            context.swiftTypes.insert(name)
        }
    }

    func read(_ entries: [Node.Entry], keys: KeyStyle) {
        for (name, codec) in Codec.named {
            context.transformers[name] = TransformerSource(transformer: Transformer(name: name, kind: .codec(codec)))
        }
        for entry in entries {
            guard !Codec.named.contains(where: { $0.name == entry.key }) else {
                reporter.error("\(entry.key.quoted) is a built-in transformer; choose another name", at: entry.location)
                continue
            }
            let form = Form(entry.value, .transformer, reporter: reporter)
            let source = kind(of: entry, form: form, keys: keys).map { kind in
                let doc = reporter.text(form["doc"])
                let transformer = Transformer(name: entry.key, kind: kind, doc: doc, location: entry.location)
                context.api.transformers.append(transformer)
                return TransformerSource(transformer: transformer, rows: form["map"]?.entries ?? [])
            }
            context.transformers[entry.key] = .some(source)
        }
    }

    private func kind(of entry: Node.Entry, form: Form, keys: KeyStyle) -> Transformer.Kind? {
        switch (form["date"], form["map"], form["wire"], form["swift"]) {
        case (let format?, nil, nil, nil):
            guard let text = reporter.text(format, "a date format") else { return nil }
            do {
                let pattern = try DatePattern(text)
                return .codec(pattern.hasTime ? .instant(format: pattern.text) : .day(format: pattern.text))
            } catch let fault {
                reporter.error(fault.description, at: format.location)
                return nil
            }
        case (nil, let table?, nil, nil):
            return pairs(table).map { .codec(.table($0)) }
        case (nil, nil, let wire?, let swift?):
            let types = TypeReader(context: context)
            let site = TypeReader.Site(origin: .transformerWire(name: entry.key), name: "\(entry.key).wire", keys: keys)
            let wireType = types.type(wire, at: site)
            guard let name = reporter.dottedName(swift, "a Swift type's name") else { return nil }
            let known = context.names[name].map(types.reference) ?? Self.scalar(named: name).map(TypeReference.scalar)
            return .custom(wire: wireType, swift: known ?? .custom(name))
        default:
            reporter.missing(
                "a transformer has 'date', or 'map', or both 'wire' and 'swift'", in: form, at: entry.location)
            return nil
        }
    }

    /// A built-in type, by its name in Swift or in a schema.
    private static func scalar(named name: String) -> ScalarType? {
        ScalarType.allCases.first { $0.swiftName == name && $0 != .file } ?? ScalarType(rawValue: name)
    }

    private func pairs(_ table: Node) -> [Codec.Pair]? {
        guard let rows = table.entries, !rows.isEmpty else {
            reporter.expected("at least one row, as {wire: value}", found: table)
            return nil
        }
        let keys = rows.map(\.keyNode)
        let isTyped = keys.allSatisfy { $0.bool != nil } || keys.allSatisfy { $0.number != nil }
        var seen: Set<JSONValue> = []
        let pairs: [Codec.Pair] = rows.compactMap { row in
            let wire = isTyped ? row.keyNode.json : .string(row.key)
            if row.value.text == nil || row.value.isNull {
                reporter.expected("a string, a number, true or false", found: row.value)
            } else if !seen.insert(wire).inserted {
                reporter.error("the wire value \(wire) is listed twice", at: row.location)
            } else {
                return Codec.Pair(wire: wire, value: row.value.json)
            }
            return nil
        }
        return pairs.count == rows.count ? pairs : nil
    }
}
