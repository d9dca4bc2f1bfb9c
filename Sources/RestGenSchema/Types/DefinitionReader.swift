import RestGenJSON

/// Reads what `fields`, `enum` and `oneOf` define.
struct DefinitionReader {
    let context: Context
    private var reporter: Reporter { context.reporter }

    /// The keys that go with each kind of definition.
    private static let kinds: [(main: String, keys: [String])] = [
        ("fields", ["fields", "extends", "extra", "recipes"]), ("enum", ["enum", "closed"]),
        ("oneOf", ["oneOf", "tag"]),
    ]

    func read(_ pending: Context.PendingType) {
        let form = pending.form
        if let type = form.entry("type") {
            reporter.error("'type' cannot stand beside 'fields', 'enum' or 'oneOf'; remove it", at: type.location)
        }
        let definition: TypeDeclaration.Definition?
        if let values = form.entry("enum") {
            refuseStrayKeys(in: form, allowing: "enum")
            definition = enumeration(values.value, form: form).map { .enumeration($0) }
        } else if let variants = form.entry("oneOf") {
            refuseStrayKeys(in: form, allowing: "oneOf")
            definition = union(variants.value, pending).map { .union($0) }
        } else {
            refuseStrayKeys(in: form, allowing: "fields")
            _ = object(pending.id, form: form, keys: pending.keys)
            return
        }
        context.api.types[pending.id.index].definition = definition ?? .alias(.unknown)
    }

    func refuseStrayKeys(in form: Form, allowing main: String?) {
        for kind in Self.kinds where kind.main != main {
            for key in kind.keys {
                guard let entry = form.entry(key) else { continue }
                let message =
                    key == kind.main
                    ? "'\(key)' cannot stand beside '\(main ?? "type")'" : "'\(key)' goes only with '\(kind.main)'"
                reporter.missing(message, in: form, at: entry.location)
            }
        }
    }

    /// Reads an object's own fields, and queues it for `ObjectAssembler`.
    func object(_ id: TypeID, form: Form, keys: KeyStyle) -> ObjectSource {
        let object = ObjectSource(id: id, recipes: form["recipes"])
        let fields = FieldReader(context: context)
        object.ownFields = reporter.entries(form["fields"], "names to fields").map {
            fields.read($0, owner: id, keys: keys)
        }
        object.isIncomplete = form.isFaulty || form["fields"].map { $0.entries == nil } ?? false
        for (name, node) in reporter.names(form["extends"], "a type's name") {
            if let base = context.names[name] {
                object.bases.append((base, node.location))
            } else {
                context.undefined("type", name, among: context.names.keys.sorted(), at: node.location)
                object.isIncomplete = true
            }
        }
        if let node = form["extra"] {
            let types = TypeReader(context: context)
            let site = TypeReader.Site(origin: .item(owner: id), name: "\(context.api[id].name).extra", keys: keys)
            object.extra = types.wireType(types.type(node, at: site), at: node.location)
        }
        context.objects[id] = object
        context.pendingObjects.append(object)
        return object
    }

    private func enumeration(_ node: Node, form: Form) -> EnumType? {
        let written: [(name: Node.Entry?, value: Node)] =
            node.items?.map { (nil, $0) } ?? node.entries?.map { ($0, $0.value) } ?? []
        guard !written.isEmpty else {
            reporter.expected("at least one value, as [a, b] or {name: wire}", found: node)
            return nil
        }
        let isInteger = written.allSatisfy(\.value.isCanonicalInteger)
        var seen: Set<String> = []
        var cases: [EnumType.Case] = []
        for (entry, node) in written {
            guard let text = reporter.text(node, "a string or an integer") else { return nil }
            guard seen.insert(text).inserted else {
                reporter.error("the value \(text.quoted) is listed twice", at: node.location)
                continue
            }
            cases.append(
                EnumType.Case(
                    name: entry?.key ?? text, hasExplicitName: entry != nil,
                    value: isInteger ? node.json : .string(text),
                    location: entry?.location ?? node.location))
        }
        return EnumType(cases: cases, isInteger: isInteger, isClosed: reporter.bool(form["closed"]) ?? false)
    }

    private func union(_ node: Node, _ pending: Context.PendingType) -> UnionType? {
        guard let entries = node.entries, !entries.isEmpty else {
            reporter.expected("at least one variant, as {name: Type}", found: node)
            return nil
        }
        let types = TypeReader(context: context)
        let variants = entries.map { entry in
            let site = TypeReader.Site(
                origin: .variant(owner: pending.id, name: entry.key),
                name: "\(context.api[pending.id].name).\(entry.key)", keys: pending.keys)
            let type = types.wireType(types.type(entry.value, at: site), at: entry.value.location)
            if type.isOptional {
                reporter.error(
                    "a variant cannot be optional; put '?' where the 'oneOf' is used", at: entry.value.location)
            }
            return UnionType.Variant(name: entry.key, type: type.unwrapped, location: entry.location)
        }
        return UnionType(variants: variants, tag: reporter.text(pending.form["tag"], "a wire key"))
    }
}
