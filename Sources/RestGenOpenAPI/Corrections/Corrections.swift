import RestGenSchema

/// Lays a schema over the document that it imports. What the schema does not mention stays as the document has it.
enum Corrections {
    private static let typeKeys: Set<String> = ["type", "fields", "extends", "enum", "oneOf"]
    /// What a document says of a value that holds for its type alone.
    private static let typeBound: [String] = [
        "min", "max", "minLength", "maxLength", "pattern", "example", "default", "style", "lossy", "sendsNull",
    ]

    static func apply(_ schema: Node, to document: Node) -> Node {
        var document = document
        for resource in schema["resources"]?.entries ?? [] where document["resources"]?[resource.key] == nil {
            document = ResourceTakeover(resource, api: schema["api"]).apply(to: document)
        }
        return merged(schema.without("import", "only"), over: document) { section, own, imported in
            switch section {
            case "types", "resources", "groups": byName(own, over: imported, definition)
            case "routes": byName(own, over: imported, route)
            default: merged(own, over: imported) { _, own, _ in own }
            }
        }
    }

    private static func definition(_ own: Node, over imported: Node) -> Node {
        let kinds = [own, imported].map { node in ["fields", "enum", "oneOf", "type"].first { node[$0] != nil } }
        guard kinds[0] == nil || kinds[0] == kinds[1] else { return own }
        return merged(own, over: imported, member)
    }

    private static func route(_ own: Node, over imported: Node) -> Node {
        merged(own.longForm("route"), over: imported.longForm("route"), member)
    }

    private static func member(_ key: String, _ own: Node, _ imported: Node) -> Node {
        switch key {
        case "fields", "query", "params": byName(own, over: imported, field)
        case "routes": byName(own, over: imported, route)
        case "oneOf", "headers": byName(own, over: imported) { own, _ in own }
        case "envelope": merged(own, over: imported) { _, own, _ in own }
        default: own
        }
    }

    private static func field(_ own: Node, over imported: Node) -> Node {
        var (own, imported) = (own.longForm("type"), imported.longForm("type"))
        guard let written = imported["type"]?.text else { return own }
        func bare(_ type: String?) -> String? { type.map { $0.hasSuffix("?") ? String($0.dropLast()) : $0 } }
        if own.entries?.contains(where: { typeKeys.contains($0.key) }) == true {
            imported = bare(own["type"]?.text) == bare(written) ? imported : imported.without(["type"] + typeBound)
        } else if own["optional"]?.bool == false {
            own = own.setting([("type", bare(written).map { .text($0, at: own.location) })])
        }
        let isRequired = own["type"]?.text?.hasSuffix("?") == false && own["optional"]?.bool != true
        if isRequired { imported = imported.without("lossy", "sendsNull") }
        if own["transform"] != nil || own["default"] != nil { imported = imported.without("sendsNull") }
        return merged(own, over: imported) { _, own, _ in own }
    }

    /// Null removes what the document has under a name.
    private static func byName(_ own: Node, over imported: Node, _ merge: (Node, Node) -> Node) -> Node {
        let removed = own.entries?.filter { $0.value.isNull && imported[$0.key] != nil }.map(\.key) ?? []
        return merged(own, over: imported) { _, own, imported in merge(own, imported) }.without(removed)
    }

    private static func merged(_ own: Node, over imported: Node, _ merge: (String, Node, Node) -> Node) -> Node {
        guard let entries = own.entries, var result = imported.entries else { return own }
        let positions = Dictionary(zip(result.map(\.key), result.indices)) { first, _ in first }
        for var entry in entries {
            guard let position = positions[entry.key] else {
                result.append(entry)
                continue
            }
            entry.value = merge(entry.key, entry.value, result[position].value)
            result[position] = entry
        }
        return Node(.mapping(result), at: own.location)
    }
}

extension Node {
    func without(_ keys: String...) -> Node { without(keys) }

    func without(_ keys: [String]) -> Node {
        entries.map { Node(.mapping($0.filter { !keys.contains($0.key) }), at: location) } ?? self
    }

    /// A value that was written as its main key alone, as a map.
    func longForm(_ key: String) -> Node { entries == nil ? .map([(key, self)], at: location) : self }
}
