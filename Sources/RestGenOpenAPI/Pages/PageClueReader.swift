import RestGenJSON
import RestGenSchema

/// Gathers what an operation shows of pages: its parameters, its lists, and what stands beside them.
struct PageClueReader {
    struct List {
        /// The way to it from the root of the reply.
        var keys: [String]
        var item: Node
        var isOptional: Bool = false
        var holdsMore: Bool = false

        var path: String { JSONPath(steps: keys.map { .key($0) }).description }
    }

    let shapes: SchemaInspector

    /// The JSON that every success with a body gives.
    func reply(of operation: DocumentOperation) -> Node? {
        var answered = operation
        answered.successes.removeAll { $0.payload == nil }
        return answered.soleReply(shapes)
    }

    /// The lists that could be the one that is paged. A reply with an id is a record, and has none.
    func lists(in reply: Node) -> [List] {
        if let item = shapes.item(reply) { return [List(keys: [], item: item)] }
        let properties = members(of: reply)
        guard !hasID(reply) else { return [] }
        let own = lists(among: properties)
        func hasFacts(_ properties: [Property]) -> Bool {
            properties.contains { kind($0.schema) != .other && PageWords.isFact($0.name, beside: "") }
        }
        guard own.isEmpty || !hasFacts(properties) else { return own }
        var inner: [(list: List, goesOn: Bool)] = []
        for outer in properties where !PageWords.holders.contains(PageWords.word(outer.name)) || own.isEmpty {
            let held = members(of: outer.schema)
            guard !hasID(outer.schema), own.isEmpty || hasFacts(held) else { continue }
            for var list in lists(among: held) {
                list.keys.insert(outer.name, at: 0)
                list.isOptional = list.isOptional || !outer.isRequired || outer.isNullable
                list.holdsMore = list.holdsMore || holdsMore(properties, than: outer.name)
                inner.append((list, held.contains { PageWords.word($0.name).hasPrefix("next") }))
            }
        }
        return inner.isEmpty ? own : Self.narrowing(inner, to: \.goesOn).map(\.list)
    }

    /// The scalars beside the list, and in objects such as `meta` and `links`.
    func facts(in schema: Node, around list: [String], at keys: [String] = []) -> [PageClue] {
        let properties = members(of: schema)
        let inner = properties.filter { property in
            keys.count < 3
                && (list.starts(with: keys + [property.name])
                    || PageWords.holders.contains(PageWords.word(property.name)))
        }
        return properties.map { described(PageClue(member: keys + [$0.name], kind: kind($0.schema)), by: $0.schema) }
            + inner.flatMap { facts(in: $0.schema, around: list, at: keys + [$0.name]) }
    }

    func headers(of operation: DocumentOperation) -> [PageClue] {
        operation.successes.flatMap(\.headers).filter(Route.Header.isName).map { PageClue(header: $0) }
    }

    /// The query's parameters as they travel, so with the members of an object in place of it.
    func query(of operation: DocumentOperation) -> [PageClue] {
        wireQuery(of: operation).map { name, schema, node, _ in
            described(PageClue(parameter: name, kind: schema.map(kind) ?? .text), by: schema, node)
        }
    }

    /// The schemas of the query parameters that a request must have, by name.
    func requiredQuery(of operation: DocumentOperation) -> [String: Node?] {
        Dictionary(wireQuery(of: operation).filter(\.isRequired).map { ($0.name, $0.schema) }) { first, _ in first }
    }

    /// The members of a POST's JSON body, and of an object in it such as `pagination`.
    func body(of operation: DocumentOperation) -> [PageClue] {
        guard operation.method == "POST", operation.body?.kind == .json else { return [] }
        return members(of: operation.body?.schema).flatMap { outer in
            let word = PageWords.word(outer.name)
            let isHolder = word.hasPrefix("pag") && kind(outer.schema) == .other
            return (isHolder ? members(of: outer.schema) : [outer]).map { property in
                let path = JSONPath(steps: (isHolder ? [.key(outer.name)] : []) + [.key(property.name)])
                return described(
                    PageClue(parameter: path.description, kind: kind(property.schema)), by: property.schema)
            }
        }
    }

    /// Whether an object, or each variant of a union, has an `id`.
    func hasID(_ schema: Node) -> Bool {
        func has(_ schema: Node) -> Bool { shapes.properties(schema)?.contains { $0.name == "id" } ?? false }
        let core = shapes.core(schema)
        return (core?["anyOf"] ?? core?["oneOf"])?.items?.allSatisfy(has) ?? has(schema)
    }

    private func wireQuery(of operation: DocumentOperation) -> [(
        name: String, schema: Node?, node: Node?, isRequired: Bool
    )] {
        operation.parameters.filter { $0.place == "query" }.flatMap { parameter -> [(String, Node?, Node?, Bool)] in
            let properties = members(of: parameter.schema)
            guard !properties.isEmpty else {
                return [(parameter.name, parameter.schema, parameter.node, parameter.isRequired)]
            }
            if parameter.node["style"]?.text == "deepObject" {
                guard PageWords.word(parameter.name).hasPrefix("pag") else { return [] }
                return properties.map { ("\(parameter.name)[\($0.name)]", $0.schema, nil, false) }
            }
            guard parameter.node["explode"]?.flag != false else { return [] }
            return properties.map { ($0.name, $0.schema, nil, parameter.isRequired && $0.isRequired) }
        }
    }

    private func lists(among properties: [Property]) -> [List] {
        var lists = properties.compactMap { property in
            shapes.item(property.schema).map {
                List(
                    keys: [property.name], item: $0, isOptional: !property.isRequired || property.isNullable,
                    holdsMore: holdsMore(properties, than: property.name))
            }
        }
        lists = Self.narrowing(lists) { !PageWords.sideLists.contains(PageWords.word($0.keys[0])) }
        if lists.count > 1 || properties.count > 1 {
            lists.removeAll { ["errors", "warnings", "links", "sort"].contains(PageWords.word($0.keys[0])) }
        }
        lists = Self.narrowing(lists) { PageWords.lists.contains(PageWords.word($0.keys[0])) }
        return Self.narrowing(lists) { !shapes.isScalar($0.item) }
    }

    private func holdsMore(_ properties: [Property], than list: String) -> Bool {
        properties.contains { $0.name != list && !PageWords.isFact($0.name, beside: list) }
    }

    /// Those that fit, or all if none does.
    private static func narrowing<Value>(_ values: [Value], to fits: (Value) -> Bool) -> [Value] {
        values.contains(where: fits) ? values.filter(fits) : values
    }

    /// Those that a schema's paths can name.
    private func members(of schema: Node?) -> [Property] {
        (shapes.properties(schema) ?? []).filter {
            !$0.name.isEmpty && $0.name != "none" && !$0.name.utf8.contains(0x7B)
        }
    }

    /// Protocol Buffers write a long number as text, and ASP.NET allows a number to be either.
    private func kind(_ schema: Node) -> PageClue.Kind {
        guard let core = shapes.core(schema) else { return .other }
        let variants = (core["anyOf"] ?? core["oneOf"])?.items?.compactMap(shapes.kind)
        let types = core["type"]?.items?.compactMap(\.text) ?? variants ?? [shapes.kind(core)].compactMap { $0 }
        let format = core["format"]?.text ?? ""
        if types.contains("integer") || types.contains("number") || format.hasSuffix("int64") { return .number }
        if types.contains("string") { return format.hasPrefix("date") || core["enum"] != nil ? .other : .text }
        // Whatever is untyped is text in a query. NestJS writes `string | null` as an object of which it says no more.
        let isBlank = ["properties", "additionalProperties", "allOf"].allSatisfy { core[$0] == nil }
        if isBlank, types.isEmpty || types == ["object"] && core["nullable"]?.flag == true { return .text }
        return types.contains("boolean") ? .flag : .other
    }

    private func described(_ clue: PageClue, by schema: Node?, _ parameter: Node? = nil) -> PageClue {
        let core = schema.flatMap(shapes.core)
        func keyword(_ name: String) -> Node? { schema?[name] ?? core?[name] }
        func number(_ name: String) -> Int? { keyword(name)?.text.flatMap(Double.init).flatMap { Int(exactly: $0) } }
        var clue = clue
        clue.prose = (parameter?["description"] ?? keyword("description"))?.text?.lowercased() ?? ""
        clue.usual = number("default")
        let excludesZero =
            number("exclusiveMinimum") == 0 || number("minimum") == 0 && keyword("exclusiveMinimum")?.flag == true
        clue.minimum = excludesZero ? 1 : number("minimum")
        clue.isAddress = clue.isAddress || ["uri", "url", "uri-reference"].contains(keyword("format")?.text)
        return clue
    }
}
