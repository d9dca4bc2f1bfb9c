import RestGenSchema

/// Reads schemas into shapes, each once. Only the members of a union are read with it; other children wait.
final class ShapeReader {
    /// Keywords with which a schema says more than the one that it wraps.
    static let structural: Set<String> = [
        "properties", "additionalProperties", "patternProperties", "items", "prefixItems", "enum", "const",
        "$ref", "allOf", "oneOf", "anyOf", "$recursiveRef", "$dynamicRef",
    ]
    /// How deep unions can stand directly in each other.
    private static let depthLimit: Int = 16
    /// How many schemas can be made by combining others. Unions under one `allOf` multiply.
    private static let combinationLimit: Int = 20_000

    let context: ImportContext
    let components: Components
    let fingerprints: Fingerprints = Fingerprints()
    /// The copies that stand for a base among its own variants, each with that base.
    var bases: [ObjectIdentifier: (copy: Node, original: Node)] = [:]
    private var views: [ObjectIdentifier: (node: Node, view: SchemaView)] = [:]
    private var shapes: [ObjectIdentifier: SchemaShape] = [:]
    private var open: Set<ObjectIdentifier> = []
    private var combinations: [[ObjectIdentifier]: Node] = [:]

    init(context: ImportContext, components: Components) {
        self.context = context
        self.components = components
    }

    var isExhausted: Bool { combinations.count > Self.combinationLimit }

    /// Whether `shape` is a union that is still being read.
    func isOpen(_ shape: SchemaShape) -> Bool { open.contains(ObjectIdentifier(shape.node)) }

    func view(of schema: Node) -> SchemaView {
        if let known = views[ObjectIdentifier(schema)] { return known.view }
        var view = SchemaView(
            shape: SchemaShape(schema), isNullable: false, keywords: EntryTable(), ownKeywords: EntryTable())
        var (node, seen, isOwn) = (schema, Set<ObjectIdentifier>(), true)
        var passed: [Node] = []
        func finish(_ shape: SchemaShape) -> SchemaView {
            view.shape = shape
            guard !isOpen(shape) else { return view }
            views[ObjectIdentifier(schema)] = (schema, view)
            // From the far end, each of a chain takes one step.
            for component in passed.dropFirst().reversed() { _ = self.view(of: component) }
            return view
        }
        while seen.isEmpty || !seen.contains(ObjectIdentifier(node)) {
            if let component = components[node] {
                (view.component, isOwn) = (component, false)
                if let rest = views[ObjectIdentifier(node)]?.view {
                    view.keywords.fill(from: rest.keywords)
                    (view.component, view.isNullable) = (rest.component, view.isNullable || rest.isNullable)
                    return finish(rest.shape)
                }
                passed.append(node)
            }
            let keywords = Self.keywords(of: node)
            view.keywords.fill(from: keywords)
            if isOwn { view.ownKeywords = view.keywords }
            if Self.saysNullable(keywords) { view.isNullable = true }
            if let inner = wrapped(by: keywords, isOwn: isOwn, into: &view) {
                seen.insert(ObjectIdentifier(node))
                node = inner
                continue
            }
            let shape = shape(of: node)
            if shape.isNullable { view.isNullable = true }
            guard case .same(let inner) = shape.kind else { return finish(shape) }
            seen.insert(ObjectIdentifier(node))
            node = inner
        }
        if context.resolve(node) != nil { view.shape.kind = .untypable("it is defined only by itself") }
        return view
    }

    /// A schema that is all of `schemas`. The same ones give the same node, so that recursion ends.
    func combination(of schemas: [Node], at location: SourceLocation) -> Node {
        let key = schemas.map(ObjectIdentifier.init)
        let node = combinations[key] ?? .map([("allOf", .list(schemas, at: location))], at: location)
        combinations[key] = node
        return node
    }

    /// The schema and all that it includes by `$ref` and `allOf`, each after those that it includes.
    func parts(of schema: Node) -> [(node: Node, keywords: EntryTable)] {
        let own = Self.keywords(of: schema)
        guard own.has("allOf") || own.has("$ref") else { return [(schema, own)] }
        var (found, seen) = ([(node: Node, keywords: EntryTable)](), Set<ObjectIdentifier>())
        var pending: [(node: Node, keywords: EntryTable?)] = [(schema, nil)]
        while let (node, read) = pending.popLast() {
            if let read {
                found.append((node, read))
            } else if seen.insert(ObjectIdentifier(node)).inserted {
                let keywords = Self.keywords(of: node)
                pending.append((node, keywords))
                for part in (keywords["allOf"]?.items ?? []).reversed() { pending.append((part, nil)) }
                if let target = keywords["$ref"].flatMap(follow) { pending.append((target, nil)) }
            }
        }
        return found
    }

    static func keywords(of schema: Node) -> EntryTable { EntryTable(schema.entries ?? []) }

    static func types(in keywords: EntryTable) -> [String] {
        guard let type = keywords["type"] else { return [] }
        if let text = type.text { return [type.isNull ? "null" : text] }
        return type.items?.compactMap { $0.isNull ? "null" : $0.text } ?? []
    }

    static func saysNullable(_ keywords: EntryTable) -> Bool {
        if keywords["nullable"]?.flag ?? false || keywords["x-nullable"]?.flag ?? false { return true }
        guard let type = keywords["type"] else { return false }
        return type.items?.contains { $0.isNull || $0.text == "null" } ?? (type.isNull || type.text ?? "" == "null")
    }

    /// Whether a schema does more than annotate or narrow a value that another describes.
    static func isStructural(_ schema: Node) -> Bool {
        schema.entries?.contains { structural.contains($0.key) } ?? false
    }

    func follow(_ reference: Node) -> Node? {
        guard let target = context.references.target(of: reference) else { return nil }
        components.meet(target)
        return target.node
    }

    /// The one schema that a `$ref` or an `allOf` only annotates.
    private func wrapped(by keywords: EntryTable, isOwn: Bool, into view: inout SchemaView) -> Node? {
        guard keywords["$ref"] != nil || keywords["allOf"] != nil, keywords["required"]?.items == nil,
            keywords.entries.count == 1 || keywords.entries.count(where: { Self.structural.contains($0.key) }) == 1
        else { return nil }
        if let reference = keywords["$ref"] { return follow(reference) }
        let parts = keywords["allOf"]?.items ?? []
        let telling = parts.filter { Self.isStructural($0) || $0["required"]?.items != nil }
        guard telling.count == 1, Self.isStructural(telling[0]) else { return nil }
        // An heir that adds nothing is still a variant of its base, and not the base itself.
        if !isOwn, context.resolve(telling[0])?["discriminator"] != nil { return nil }
        for part in parts.reversed() where part !== telling[0] {
            let notes = Self.keywords(of: part)
            view.keywords.fill(from: notes)
            if Self.saysNullable(notes) { view.isNullable = true }
        }
        if isOwn { view.ownKeywords = view.keywords }
        return telling[0]
    }

    private func shape(of node: Node) -> SchemaShape {
        if let known = shapes[ObjectIdentifier(node)] { return known }
        let shape = SchemaShape(node)
        guard open.count < Self.depthLimit else {
            shape.kind = .untypable("its unions nest more than \(Self.depthLimit) deep")
            return shape
        }
        shapes[ObjectIdentifier(node)] = shape
        open.insert(ObjectIdentifier(node))
        defer { open.remove(ObjectIdentifier(node)) }
        let parts = parts(of: node)
        var index = parts.count
        while index > 0 {
            index -= 1
            let part = parts[index]
            context.checkKeys(of: part.node)
            shape.parts.insert(ObjectIdentifier(part.node))
            shape.keywords.fill(from: part.keywords)
            if Self.saysNullable(part.keywords) { shape.isNullable = true }
        }
        shape.kind =
            UnionReader(reader: self, shape: shape).kind(parts: parts)
            ?? KindReader(reader: self, shape: shape).kind(parts: parts)
        return shape
    }
}
