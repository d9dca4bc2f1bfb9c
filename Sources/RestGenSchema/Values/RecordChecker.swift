import RestGenJSON

/// Reads a node as an object type's wire form, by the paths of the recipe `standard`.
final class RecordChecker {
    struct Record {
        let wire: JSONValue
        /// Each field that is present and not null, after its transformers where they are built in.
        let fields: [FieldSource: (value: JSONValue, location: SourceLocation)]
    }

    private let checker: ValueChecker
    private let object: ObjectSource
    private var fields: [FieldSource: (value: JSONValue, location: SourceLocation)] = [:]
    /// Fields that are present, or whose absence is already accounted for by a fault.
    private var seen: Set<FieldSource> = []
    private var isValid = true
    private var hasStrayKey = false

    init(checker: ValueChecker, object: ObjectSource) {
        self.checker = checker
        self.object = object
    }

    /// - Parameter assigned: A field that may be left out because the mock supplies it.
    func check(_ node: Node, tags: [String] = [], assigned: FieldSource? = nil) -> Record? {
        let acceptedEmpty = checker.acceptsEmpty
        defer { checker.acceptsEmpty = acceptedEmpty }
        checker.acceptsEmpty = false
        guard let wire = container(node, object.layout, tags: tags) else { return nil }
        var missing: [String] = []
        for source in object.fields where !seen.contains(source) && source !== assigned {
            if source.hasDefault {
                checker.defaultsUsed.append(source)
            } else if !source.field.type.isOptional, source.field.isOnModel,
                !checker.context.isUnknown(source.field.type)
            {
                missing.append(source.field.path.description.quoted)
            }
        }
        if !missing.isEmpty, !object.isIncomplete {
            if !hasStrayKey {
                checker.fail(
                    "\(missing.joined(separator: ", ")) \(missing.count == 1 ? "is" : "are") missing", at: node)
            }
            return nil
        }
        return isValid ? Record(wire: wire, fields: fields) : nil
    }

    private func container(_ node: Node, _ tree: PathTree, tags: [String] = []) -> JSONValue? {
        if tree.isArray {
            guard let items = node.items else { return checker.mismatch("a list", node) }
            return .array(
                items.enumerated().map { index, item in
                    let branches = [index, index - items.count].compactMap { tree.children[.index($0)] }
                    return checker.at(.index(index)) {
                        if branches.isEmpty { checker.warnOfDropping(item, because: "no field reads it") }
                        return branches.map { member(item, $0) }.first ?? item.json
                    }
                })
        }
        guard let entries = node.entries else { return checker.mismatch("a map", node) }
        let members = entries.map { entry -> (String, JSONValue) in
            if let branch = tree.children[.key(entry.key)] {
                return (entry.key, checker.at(.key(entry.key)) { member(entry.value, branch) })
            }
            return (entry.key, tags.contains(entry.key) ? .string(entry.value.text ?? "") : undeclared(entry, in: tree))
        }
        return .object(JSONObject(members))
    }

    private func undeclared(_ entry: Node.Entry, in tree: PathTree) -> JSONValue {
        if object.isIncomplete { return .null }
        if let extra = object.extra, tree === object.layout {
            return valid(checker.at(.key(entry.key)) { checker.value(entry.value, as: extra) })
        }
        if checker.subject != nil {
            var keys: [String] {
                tree.children.keys.compactMap { if case .key(let key) = $0 { key } else { nil } }.sorted()
            }
            let renamed = tree === object.layout ? object.fieldsByName[entry.key]?.field.path.description : nil
            let suggestion =
                renamed.map { "; on the wire it is \($0.quoted)" }
                ?? checker.context.reporter.suggestion(for: entry.key, among: keys)
            checker.fail("unknown key \(entry.key.quoted)\(suggestion ?? "")", at: entry.location)
            if suggestion != nil { hasStrayKey = true }
        }
        return valid(nil)
    }

    private func member(_ node: Node, _ tree: PathTree) -> JSONValue {
        // Where a key is shared, a record holds the model's side of it.
        if let source = tree.fields.first(where: \.field.isOnModel) ?? (tree.children.isEmpty ? tree.fields.first : nil)
        {
            if !source.field.isOnModel { checker.warnOfDropping(node, because: "it is write-only") }
            readFields(inside: node, tree)
            return valid(field(source, node))
        }
        if node.isNull { return .null }
        let value = container(node, tree)
        if value == nil { hasStrayKey = true }
        return valid(value)
    }

    /// Reads the read-only fields that lie inside another field's value.
    private func readFields(inside node: Node, _ tree: PathTree) {
        for (step, branch) in tree.children {
            let inner: Node? =
                switch step {
                case .key(let key): node[key]
                case .index(let index):
                    node.items?.enumerated().first { [index, index + (node.items?.count ?? 0)].contains($0.offset) }?
                        .element
                }
            guard let inner else { continue }
            for source in branch.fields where source.field.isOnModel {
                _ = valid(checker.at(step) { field(source, inner) })
            }
            readFields(inside: inner, branch)
        }
    }

    private func field(_ source: FieldSource, _ node: Node) -> JSONValue? {
        let field = source.field
        if node.isNull, !field.type.isOptional, source.hasDefault { return .null }
        seen.insert(source)
        checker.acceptsEmpty = field.transform?.readsEmptyAsNull ?? false
        defer { checker.acceptsEmpty = false }
        guard let wire = checker.value(node, as: field.wireType) else { return nil }
        var value = wire
        var isRead = true
        do {
            if let read = try field.transform?.read(wire) { value = read } else { isRead = field.transform == nil }
        } catch {
            checker.fail(error.message, at: node)
            return nil
        }
        if !value.isNull { fields[source] = (value, node.location) }
        guard isRead, let fault = source.violation(by: value) else { return wire }
        checker.fail(fault, at: node)
        return nil
    }

    private func valid(_ value: JSONValue?) -> JSONValue {
        if value == nil { isValid = false }
        return value ?? .null
    }
}
