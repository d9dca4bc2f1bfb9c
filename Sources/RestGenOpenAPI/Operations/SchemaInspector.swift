import RestGenSchema

/// Answers questions about the document's schemas without declaring a type for them.
struct SchemaInspector {
    let context: ImportContext
    let types: TypeTranslator

    /// The schema behind references, and behind wrappers that only describe it or allow null.
    func core(_ schema: Node) -> Node? {
        var (current, wrappers) = (context.resolve(schema), 0)
        while wrappers < 16, let node = current,
            let members = (node["allOf"] ?? node["oneOf"] ?? node["anyOf"])?.items, node["properties"] == nil
        {
            let real = members.filter { $0["type"]?.text != "null" }
            guard real.count == 1 else { break }
            current = context.resolve(real[0])
            wrappers += 1
        }
        return current
    }

    /// The one JSON type besides null that a schema allows.
    func kind(_ schema: Node?) -> String? {
        guard let node = schema.flatMap(core) else { return nil }
        if let names = node["type"]?.items?.compactMap(\.text).filter({ $0 != "null" }) {
            return names.count == 1 ? names[0] : nil
        }
        return node["type"]?.text ?? (node["items"] != nil ? "array" : node["properties"] != nil ? "object" : nil)
    }

    func item(_ schema: Node?) -> Node? { kind(schema) == "array" ? schema.flatMap(core)?["items"] : nil }

    func isScalar(_ schema: Node?) -> Bool { ["string", "integer", "number", "boolean"].contains(kind(schema)) }

    func isObject(_ schema: Node?) -> Bool { kind(schema) == "object" || properties(schema)?.isEmpty == false }

    /// Whether a schema allows any value: it has at most words that describe it.
    func isFree(_ schema: Node?) -> Bool {
        guard let node = schema.flatMap(core) else { return true }
        return node.entries?.allSatisfy { ["title", "description"].contains($0.key) } ?? (node.bool == true)
    }

    func isBinary(_ schema: Node?) -> Bool {
        guard let node = (item(schema) ?? schema).flatMap(core) else { return false }
        return node["format"]?.text?.lowercased() == "binary" || node["type"]?.text == "file"
    }

    /// Nil unless the schema is one object, rather than a choice of several.
    func properties(_ schema: Node?) -> [Property]? {
        guard let node = schema.flatMap(core), node["oneOf"] == nil, node["anyOf"] == nil else { return nil }
        return types.properties(of: node)
    }

    /// A number that schemas share if they become one type: a component, or inline schemas that are written alike.
    func identity(_ schema: Node) -> Int {
        guard let node = core(schema) else { return 0 }
        if types.reader.components[node] != nil { return Int(bitPattern: ObjectIdentifier(node)) }
        return types.reader.fingerprints.of(node)
    }

    /// Whether the type of the schema `held` can say what `sent` asks for, null apart.
    func canSend(_ held: Node, as sent: Node, depth: Int = 0) -> Bool {
        guard let held = core(held), let sent = core(sent), depth < 4 else { return false }
        if identity(held) == identity(sent) || match(held, sent) { return true }
        if let first = item(held), let second = item(sent) { return canSend(first, as: second, depth: depth + 1) }
        if isScalar(held), let variants = (sent["anyOf"] ?? sent["oneOf"])?.items, sent["type"] == nil {
            return variants.allSatisfy { $0["type"]?.text == "null" || canSend(held, as: $0, depth: depth + 1) }
        }
        if isScalar(held) {
            guard kind(held) == kind(sent) else { return false }
            // A time or bytes may have to be spelled otherwise than the model's type writes them.
            return !["date", "date-time", "byte", "binary"].contains(held["format"]?.text)
                && !isBinary(sent) && (held["enum"] == nil || sent["enum"] == nil || shares(held, sent))
        }
        guard kind(held) == "object", kind(sent) == "object" else { return false }
        let (own, wanted) = (properties(held) ?? [], properties(sent) ?? [])
        if own.isEmpty, wanted.isEmpty {
            let values = [held, sent].map {
                $0["additionalProperties"].flatMap { $0.entries?.isEmpty == false ? $0 : nil }
            }
            guard let first = values[0], let second = values[1] else { return values.allSatisfy { $0 == nil } }
            return canSend(first, as: second, depth: depth + 1)
        }
        return own.count == wanted.count
            && zip(own, wanted).allSatisfy {
                $0.name == $1.name && ($0.isRequired || !$1.isRequired) && (!$0.isNullable || $1.isNullable)
                    && canSend($0.schema, as: $1.schema, depth: depth + 1)
            }
    }

    /// Whether the enum `held` lists every value of the enum `sent`.
    private func shares(_ held: Node, _ sent: Node) -> Bool {
        let values = [held, sent].map { Set(($0["enum"]?.items ?? []).filter { !$0.isNull }.map(\.text)) }
        return values[0].isSuperset(of: values[1])
    }

    /// Whether two schemas are sure to become the same type, null apart.
    func match(_ left: Node, _ right: Node, depth: Int = 0) -> Bool {
        guard let left = core(left), let right = core(right), depth < 8 else { return false }
        if left === right { return true }
        if let first = item(left), let second = item(right) { return match(first, second, depth: depth + 1) }
        func values(_ node: Node) -> [String?]? { node["enum"]?.items?.map { $0.text } }
        func isNarrowed(_ node: Node) -> Bool { ["oneOf", "anyOf", "const"].contains { node[$0] != nil } }
        guard isScalar(left), kind(left) == kind(right), !isNarrowed(left), !isNarrowed(right) else { return false }
        guard left["format"]?.text?.lowercased() == right["format"]?.text?.lowercased() else { return false }
        return values(left) == values(right)
    }
}
