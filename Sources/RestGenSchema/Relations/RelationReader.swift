import RestGenJSON

/// Reads which resources a resource's relations name, before any model is assembled.
struct RelationReader {
    let context: Context
    let source: ResourceSource
    private var reporter: Reporter { context.reporter }

    /// Gives the fields that the relations add. A declared field of the same name takes the place of each.
    func read() -> [FieldSource] {
        var fields = reporter.entries(source.form["belongsTo"], "names to resources").flatMap(belongsTo)
        for (key, kind) in [("hasMany", Relation.Kind.hasMany), ("hasOne", .hasOne)] {
            for entry in reporter.entries(source.form[key], "names to resources") {
                let form = form(entry, .inverse)
                let target = target(of: entry, form: form).resource?.id
                let kind = settle(kind, by: form)
                source.inverses.append(.init(entry: entry, kind: kind, form: form, target: target))
                if kind == .keys, let field = keyList(entry, form: form, target: target) { fields.append(field) }
            }
        }
        return fields
    }

    /// The resource that a node names, and whether the name ends in `?`.
    func resource(namedBy node: Node) -> (resource: ResourceSource?, isOptional: Bool) {
        guard let written = reporter.text(node, "a resource's name") else { return (nil, false) }
        let isOptional = context.names[written] == nil && written.hasSuffix("?")
        let name = isOptional ? String(written.dropLast()) : written
        if let id = context.names[name] {
            if let resource = context.resources[id] { return (resource, isOptional) }
            reporter.error("\(name.quoted) is a type, not a resource; to nest it, make it a field", at: node.location)
        } else {
            context.undefined(
                "resource", name, among: context.resources.values.map(\.resource.name).sorted(), at: node.location)
        }
        return (nil, isOptional)
    }

    private func form(_ entry: Node.Entry, _ vocabulary: Vocabulary) -> Form {
        entry.value.entries == nil ? Form("resource", entry.value) : Form(entry.value, vocabulary, reporter: reporter)
    }

    private func target(of entry: Node.Entry, form: Form) -> (resource: ResourceSource?, isOptional: Bool) {
        if let node = form["resource"] { return resource(namedBy: node) }
        reporter.missing("the relation \(entry.key.quoted) needs a 'resource'", in: form, at: entry.location)
        return (nil, false)
    }

    private func belongsTo(_ entry: Node.Entry) -> [FieldSource] {
        let form = form(entry, .belongsTo)
        let written: [(name: Node, word: Node?)]? =
            form["resource"]?.items?.map { ($0, nil) } ?? form["resource"]?.entries?.map { ($0.keyNode, $0.value) }
        var links: [ResourceSource.Link] = []
        var isOptional = false
        func add(_ parent: ResourceSource, word: String?) {
            links.append(.init(name: entry.key, parent: parent, word: word, form: form, location: entry.location))
        }
        for (name, wordNode) in written ?? [] {
            let found = resource(namedBy: name)
            isOptional = isOptional || found.isOptional
            guard let parent = found.resource else { continue }
            let word = reporter.name(wordNode, "a wire word") ?? source.conventions.typeWord(for: parent.resource)
            if let twin = links.first(where: { $0.parent === parent || $0.word == word }) {
                let repeated = twin.parent === parent ? parent.resource.name : word
                reporter.error("\(repeated.quoted) is listed twice", at: name.location)
            } else {
                add(parent, word: word)
            }
        }
        if written == nil {
            let found = target(of: entry, form: form)
            isOptional = found.isOptional
            if let parent = found.resource { add(parent, word: nil) }
            for stray in ["typeFrom", "typeKey"].compactMap(form.entry) {
                reporter.error(
                    "'\(stray.key)' needs several resources, as in 'resource: [Post, Photo]'", at: stray.location)
            }
        } else if written?.isEmpty == true, let node = form["resource"] {
            reporter.expected("at least one resource", found: node)
        }
        if links.count < max(1, written?.count ?? 1) { source.hasFaultyLink = true }
        source.links += links

        let type: TypeReference = reporter.bool(form["optional"]) ?? isOptional ? .optional(.unknown) : .unknown
        let keyPath = reporter.path(form["from"]) ?? source.conventions.foreignKeyPath(for: entry.key)
        let keyName = reporter.name(form["key"], "a field's name") ?? entry.key + "ID"
        _ = reporter.name(form["typeKey"], "a field's name")
        let key = field(keyName, type, at: keyPath, form: Form(at: entry.location))
        key.parent = links.first?.parent.id
        guard let name = links.first?.typeField else { return [key] }
        let typePath = reporter.path(form["typeFrom"]) ?? source.conventions.path(for: entry.key, ending: "Type")
        let typeField = field(name, type, at: typePath, form: Form(at: entry.location))
        let cases = links.map {
            EnumType.Case(
                name: $0.parent.resource.name, hasExplicitName: false, value: .string($0.word ?? ""),
                location: entry.location)
        }
        typeField.words = EnumType(cases: cases, isInteger: false, isClosed: false)
        return [key, typeField]
    }

    /// The kind that a `hasMany` or `hasOne` has by its keys. Those of other kinds are refused.
    private func settle(_ written: Relation.Kind, by form: Form) -> Relation.Kind {
        let kind: Relation.Kind =
            written == .hasOne ? written : form["keys"] != nil ? .keys : form["through"] != nil ? .through : written
        func refuse(_ keys: String..., because reason: String) {
            for entry in keys.compactMap(form.entry) { reporter.error("'\(entry.key)' \(reason)", at: entry.location) }
        }
        if kind == .hasOne { refuse("keys", "through", because: "goes only with 'hasMany'") }
        if kind == .keys { refuse("through", "via", "attributes", because: "cannot go with 'keys'") }
        if kind == .through {
            refuse("attributes", because: "cannot go with 'through'; put it on a 'hasMany' of the join")
        }
        if !form.has("keys") { refuse("from", "onDelete", because: "goes only with 'keys'") }
        if !form.has("through") { refuse("source", because: "goes only with 'through'") }
        return kind
    }

    private func keyList(_ entry: Node.Entry, form: Form, target: TypeID?) -> FieldSource? {
        guard let name = reporter.name(form["keys"], "a field's name") else { return nil }
        let path = reporter.path(form["from"]) ?? source.conventions.keyListPath(for: entry.key, field: name)
        let list = field(
            name, .list(.unknown), at: path, form: Form("default", Node(.sequence([]), at: entry.location)))
        list.parent = target
        return list
    }

    private func field(_ name: String, _ type: TypeReference, at path: JSONPath, form: Form) -> FieldSource {
        let field = Field(name: name, type: type, path: path, role: .foreignKey, location: form.location)
        return FieldSource(field, owner: source.id, form: form)
    }
}
