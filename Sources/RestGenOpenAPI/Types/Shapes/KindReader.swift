import RestGenJSON
import RestGenSchema

/// Tells what a schema is that has no `oneOf` or `anyOf` left to choose from.
struct KindReader {
    let reader: ShapeReader
    let shape: SchemaShape
    private var keywords: EntryTable { shape.keywords }
    private var location: SourceLocation { shape.node.location }

    func kind(parts: [(node: Node, keywords: EntryTable)]) -> SchemaShape.Kind {
        if shape.node.entries == nil {
            return shape.node.bool != nil || shape.node.isNull ? .free : .untypable("it is not a schema")
        }
        if let dynamic = keywords["$recursiveRef"] ?? keywords["$dynamicRef"] { return resolved(dynamic) }
        let stated = ShapeReader.types(in: keywords)
        let types = shape.isNullable ? stated.filter { $0 != "null" } : stated
        if let values = keywords["const"].map({ [$0] }) ?? keywords["enum"]?.items, !values.isEmpty,
            let kind = enumeration(values, types: types)
        {
            return kind
        }
        // .NET describes a number as one that may also be in quotes, which a client reads anyway.
        let isQuotable =
            types.count == 2 && types.contains("string") && numericFormat != nil && keywords["pattern"] != nil
        if isQuotable, types.contains("integer") || types.contains("number") {
            return .scalar(number(isWhole: types.contains("integer")))
        }
        if types.count > 1 { return UnionReader(reader: reader, shape: shape).kind(of: types.map(narrowed)) }
        if types.isEmpty, !stated.isEmpty { return .null }
        switch types.first?.lowercased() ?? impliedType {
        case "object": return object(parts.map { $0.keywords })
        case "array": return array()
        case "string": return .scalar(string)
        case "integer", "int", "long": return .scalar(number(isWhole: true))
        case "number", "float", "double": return .scalar(number(isWhole: false))
        case "boolean", "bool": return .scalar("bool")
        case "file": return .scalar("file")
        case nil, "any": return .free
        case let other?: return .untypable("'\(other.printable)' is not a type")
        }
    }

    private var impliedType: String? {
        if ["properties", "additionalProperties", "patternProperties"].contains(where: { keywords[$0] != nil }) {
            return "object"
        }
        if keywords["items"] != nil || keywords["prefixItems"] != nil { return "array" }
        if numericFormat != nil { return "number" }
        return string == "string" && keywords["pattern"] == nil ? nil : "string"
    }

    private var string: String {
        if keywords["contentEncoding"]?.text == "base64" { return "data" }
        let format = keywords["format"]?.text?.lowercased()
        // A reference may be any text, so only the formats of whole URLs are taken for one.
        let named = ScalarType.allCases.first { $0.format == format && $0.jsonType == "string" && $0 != .url }
        if let named, format != nil { return named.rawValue }
        switch format {
        case "uri", "url":
            // A template is no URL, and would not survive being read as one.
            return keywords["example"]?.text?.utf8.contains(UInt8(ascii: "{")) == true ? "string" : "url"
        case "byte": return "data"
        case "binary": return "file"
        default:
            guard keywords["contentEncoding"] == nil, let media = keywords["contentMediaType"]?.text else {
                return "string"
            }
            return media.hasPrefix("text/") || media.hasSuffix("json") ? "string" : "file"
        }
    }

    private var numericFormat: String? {
        switch keywords["format"]?.text?.lowercased() {
        case "int8", "uint8", "int16", "uint16", "int32", "uint32": "int"
        case "int64": "int64"
        case "uint64", "decimal": "decimal"
        case "float", "double": "double"
        default: nil
        }
    }

    private func number(isWhole: Bool) -> String {
        numericFormat.flatMap { isWhole && $0 == "double" ? nil : $0 } ?? (isWhole ? "int" : "double")
    }

    /// A dynamic reference is read as the plain one that it is unless a schema extends its anchor.
    private func resolved(_ reference: Node) -> SchemaShape.Kind {
        if keywords["$dynamicRef"] != nil { return reader.follow(reference).map { .same($0) } ?? .free }
        let place = reference.location
        let anchor = reader.components.listed.last {
            $0.node.location.file == place.file && $0.node.location.line <= place.line
                && $0.node["$recursiveAnchor"] != nil
        }
        return anchor.map { .same($0.node) } ?? .untypable("its '$recursiveRef' has no anchor")
    }

    private func narrowed(to type: String) -> Node {
        let kept = keywords.entries.filter { !["type", "$ref", "allOf", "oneOf", "anyOf", "title"].contains($0.key) }
        return .map(
            [("type", .text(type, at: location))] + kept.sorted { $0.key < $1.key }.map { ($0.key, $0.value) },
            at: location)
    }

    /// Nil for values that no native enum can hold, which leaves them to their type.
    private func enumeration(_ written: [Node], types: [String]) -> SchemaShape.Kind? {
        let values = written.filter { !$0.isNull }
        if values.count < written.count { shape.isNullable = true }
        if values.isEmpty { return types.isEmpty ? .null : nil }
        guard values.allSatisfy({ $0.text != nil }), types != ["array"], types != ["object"] else { return nil }
        var seen: Set<String> = []
        let distinct = values.filter { seen.insert($0.text ?? "").inserted }
        if types == ["string"] || values.allSatisfy({ $0.number == nil && $0.bool == nil }) {
            if types == ["boolean"] || types == ["integer"] || types == ["number"] {
                reader.context.warn(
                    kind: "enum", "the values of this enum are not of its type, and are ignored", at: location)
                return nil
            }
            return .enumeration(distinct.map { .text($0.text ?? "", at: $0.location) })
        }
        if types != ["number"], values.allSatisfy({ $0.plainText.flatMap { Int($0) }?.description == $0.text }) {
            return .enumeration(distinct)
        }
        guard types.isEmpty else { return nil }
        var found: [String] = []
        for value in values {
            let type = value.bool != nil ? "boolean" : value.number != nil ? "number" : "string"
            if !found.contains(type) { found.append(type) }
        }
        let members = found.map { Node.map([("type", .text($0, at: location))], at: location) }
        return UnionReader(reader: reader, shape: shape).kind(of: members)
    }

    private func array() -> SchemaShape.Kind {
        let rest = keywords["prefixItems"] == nil ? keywords["additionalItems"] : keywords["items"]
        guard let items = (keywords["prefixItems"] ?? keywords["items"])?.items else { return .list(keywords["items"]) }
        if items.isEmpty { return .list(rest) }
        let isUniform = Set(items.map(reader.fingerprints.of)).count == 1
        if isUniform, rest?.entries == nil { return .list(items[0]) }
        if rest?.entries != nil || items.count > 64 { return .list(anyOf(items + (rest.map { [$0] } ?? []))) }
        return .tuple(items, required: keywords["minItems"]?.number?.int ?? items.count)
    }

    private func object(_ parts: [EntryTable]) -> SchemaShape.Kind {
        var (order, definitions) = ([String](), [String: [Node]]())
        var (required, others) = ([Node](), [Node]())
        for part in parts {
            for entry in part["properties"].flatMap(reader.context.resolve)?.entries ?? [] {
                if definitions[entry.key] == nil { order.append(entry.key) }
                definitions[entry.key, default: []].append(entry.value)
            }
            if let names = part["required"], !names.isNull, names.flag == nil { required += names.items ?? [names] }
            others += part["patternProperties"]?.entries?.map(\.value) ?? []
        }
        let additional = keywords["additionalProperties"] ?? keywords["unevaluatedProperties"]
        let isClosed = additional?.bool == false
        if let additional, !isClosed { others.append(additional) }
        let extra = others.count > 1 ? anyOf(others) : others.first
        if order.isEmpty, extra != nil || !isClosed { return .map(extra) }
        let names = Set(required.compactMap(\.text))
        var properties = order.compactMap { name -> Property? in
            guard let schema = merged(definitions[name] ?? []), schema.bool != false else { return nil }
            let isRequired = names.contains(name) || schema["required"]?.flag == true
            return Property(name: name, schema: schema, isRequired: isRequired)
        }
        for node in required {
            guard let name = node.text, definitions.updateValue([], forKey: name) == nil else { continue }
            let outcome = isClosed ? "is ignored" : "becomes an optional field"
            reader.context.warn(
                kind: "required", "'\(name.printable)' is required but is not a property, and \(outcome)",
                at: node.location)
            if isClosed { continue }
            properties.append(Property(name: name, schema: extra ?? .map([], at: node.location), isRequired: false))
        }
        return .object(properties, extra: extra)
    }

    /// A property that several parts define. A later one that is whole by itself replaces the earlier ones.
    private func merged(_ definitions: [Node]) -> Node? {
        guard definitions.count > 1, let last = definitions.last else { return definitions.first }
        let start = definitions.lastIndex { schema in
            ["$ref", "allOf", "oneOf", "anyOf", "items"].contains { schema[$0] != nil }
        }
        var seen: Set<Int> = []
        let kept = definitions[(start ?? 0)...].filter { seen.insert(reader.fingerprints.of($0)).inserted }
        return kept.count == 1 || reader.isExhausted ? last : reader.combination(of: kept, at: last.location)
    }

    private func anyOf(_ schemas: [Node]) -> Node { .map([("anyOf", .list(schemas, at: location))], at: location) }
}
