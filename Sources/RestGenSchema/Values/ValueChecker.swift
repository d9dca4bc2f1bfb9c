import RestGenJSON

/// Reads a default, an example or a fixture as a value of its type.
///
/// It is stricter than a client: an unknown key or an unlisted enum value in a schema is a slip.
final class ValueChecker {
    private struct Attempt: Hashable {
        let node: ObjectIdentifier
        let type: TypeID
        let tags: [String]
    }

    let context: Context
    /// What the value is, to begin each message; nil to report nothing.
    private(set) var subject: String?
    /// The way from the value's root to the node being read.
    var trail: [JSONPath.Step] = []
    /// The fields that were absent and so take their own defaults.
    var defaultsUsed: [FieldSource] = []
    /// Whether `""` is taken for any scalar, because `emptyAsNull` reads it first.
    var acceptsEmpty = false
    /// Whether the value is a record for the mock, which keeps only what the model has.
    var isFixture = false
    /// Trying the variants of nested unions is exponential without these.
    private var attempts: [Attempt: (value: JSONValue?, defaults: [FieldSource])] = [:]
    private var openUnions = 0

    init(context: Context, subject: String?) {
        self.context = context
        self.subject = subject
    }

    func fail(_ fault: @autoclosure () -> String, at node: Node) { fail(fault(), at: node.location) }

    func fail(_ fault: @autoclosure () -> String, at location: SourceLocation) {
        guard let subject else { return }
        let place = trail.isEmpty ? "" : ", at \(JSONPath(steps: trail).description.quoted)"
        context.reporter.error("in \(subject)\(place): \(fault())", at: location)
    }

    func warnOfDropping(_ node: Node, because reason: String) {
        guard isFixture, let subject, !node.isNull else { return }
        context.reporter.warning(
            "in \(subject), the mock drops \(JSONPath(steps: trail).description.quoted), since \(reason)",
            at: node.location)
    }

    func mismatch(_ expected: @autoclosure () -> String, _ node: Node) -> JSONValue? {
        if !node.isInvalid { fail("expected \(expected()), found \(node.summary)", at: node) }
        return nil
    }

    func silently<Result>(_ body: () -> Result) -> Result {
        let saved = subject
        subject = nil
        defer { subject = saved }
        return body()
    }

    /// A default or an example, which may also be spelled as `transform` would read it. Nil for null.
    func literal(_ node: Node, as type: TypeReference, transform: TransformChain?) -> JSONValue? {
        if let transform, silently({ value(node, as: type) }) == nil,
            let wire = silently({ value(node, as: transform.wireType) }), let result = try? transform.read(wire)
        {
            return result.isNull ? nil : result
        }
        return value(node, as: type).flatMap { $0.isNull ? nil : $0 }
    }

    /// - Parameter tags: Keys of `node` that enclosing unions have already read.
    func value(_ node: Node, as type: TypeReference, tags: [String] = []) -> JSONValue? {
        switch type {
        case .optional(let wrapped):
            return node.isNull ? .null : value(node, as: wrapped)
        case .scalar(let scalar):
            if acceptsEmpty, node.text == "", !node.isNull { return "" }
            if scalar == .file { return mismatch("no value, since a file has no written form", node) }
            return scalar.value(of: node) ?? mismatch(scalar.phrase, node)
        case .list(let item):
            guard let items = node.items else { return mismatch("a list", node) }
            let values = items.indices.compactMap { index in at(.index(index)) { value(items[index], as: item) } }
            return values.count == items.count ? .array(values) : nil
        case .map(let item):
            guard let entries = node.entries else { return mismatch("a map", node) }
            let members = entries.compactMap { entry in
                tags.contains(entry.key)
                    ? (entry.key, .string(entry.value.text ?? ""))
                    : at(.key(entry.key)) { value(entry.value, as: item) }.map { (entry.key, $0) }
            }
            return members.count == entries.count ? .object(JSONObject(members)) : nil
        case .custom(let name):
            if !name.isEmpty {
                fail("a value of the Swift type \(name.quoted) cannot be written in a schema", at: node)
            }
            return name.isEmpty ? node.json : nil
        case .named(let id):
            return value(node, of: id, tags: tags)
        }
    }

    func at<Result>(_ step: JSONPath.Step, _ body: () -> Result) -> Result {
        trail.append(step)
        defer { trail.removeLast() }
        return body()
    }

    private func value(_ node: Node, of id: TypeID, tags: [String]) -> JSONValue? {
        switch context.api[id].definition {
        case .alias: value(node, as: context.api.resolved(.named(id)), tags: tags)
        case .enumeration(let values): value(node, among: values)
        case .union(let union): value(node, of: id, union: union, tags: tags)
        case .object:
            context.objects[id].flatMap { RecordChecker(checker: self, object: $0).check(node, tags: tags)?.wire }
        }
    }

    private func value(_ node: Node, among values: EnumType) -> JSONValue? {
        if acceptsEmpty, node.text == "", !node.isNull { return "" }
        guard let text = node.text else { return mismatch("one of the enum's values", node) }
        let written = values.isInteger ? node.json : .string(text)
        if let match = values.cases.first(where: { $0.value == written })
            ?? values.cases.first(where: { $0.hasExplicitName && $0.name == text })
        {
            return match.value
        }
        var listed: [String] { values.cases.map { $0.value.string ?? $0.value.description } }
        fail("\(node.summary) is not a listed value\(context.reporter.advice(for: text, among: listed))", at: node)
        return nil
    }

    private func value(_ node: Node, of id: TypeID, union: UnionType, tags: [String]) -> JSONValue? {
        // A union that is its own variant is reported elsewhere; here it must only come to an end.
        guard openUnions < Limits.depth else { return mismatch("at most \(Limits.depth) levels of 'oneOf'", node) }
        openUnions += 1
        defer { openUnions -= 1 }
        let names = union.variants.map(\.name)
        if let tag = union.tag, node.entries != nil {
            guard let tagNode = node[tag], let name = tagNode.text else {
                return mismatch("a map with the tag \(tag.quoted)", node)
            }
            if let variant = union.variants.first(where: { $0.name == name }) {
                return value(node, as: variant.type, tags: tags + [tag])
            }
            fail("unknown variant \(name.quoted)\(context.reporter.advice(for: name, among: names))", at: tagNode)
            return nil
        }
        let attempt = Attempt(node: ObjectIdentifier(node), type: id, tags: tags)
        if attempts[attempt] == nil {
            attempts[attempt] = (nil, [])
            attempts[attempt] = firstFit(node, union: union, tags: tags)
        }
        defaultsUsed += attempts[attempt]?.defaults ?? []
        return attempts[attempt]?.value ?? mismatch("a value that fits the variant \(names.alternatives)", node)
    }

    private func firstFit(_ node: Node, union: UnionType, tags: [String]) -> (JSONValue?, [FieldSource]) {
        let outer = defaultsUsed
        defer { defaultsUsed = outer }
        // Any scalar can be read as a string, so `1` tries the other variants first.
        let isString: (UnionType.Variant) -> Bool = { self.context.api.resolved($0.type) == .scalar(.string) }
        for variant in union.variants.filter({ !isString($0) }) + union.variants.filter(isString) {
            defaultsUsed = []
            if let value = silently({ value(node, as: variant.type, tags: tags) }) { return (value, defaultsUsed) }
        }
        return (nil, [])
    }
}
