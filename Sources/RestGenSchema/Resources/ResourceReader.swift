import RestGenJSON

/// Reads a resource's path and model. Its relations, routes and fixtures wait for every model.
struct ResourceReader {
    let context: Context
    private var reporter: Reporter { context.reporter }

    func declare(_ entries: [Node.Entry]) -> [ResourceSource] {
        entries.enumerated().map { index, entry in
            let id = TypeReader(context: context).declare(entry, origin: .resource(index: index))
            let form = Form(entry.value, .resource, reporter: reporter)
            let key = reporter.text(form["key"], "a field's name or 'none'") ?? "id"
            let plural = key == "none" ? entry.key : Inflector.plural(entry.key)
            let path = path(form["path"], plural: plural, at: entry.location) ?? PathTemplate([])
            let resource = Resource(
                wire: .init(
                    name: entry.key, swiftName: entry.key, pluralName: plural, type: id.index, path: path, key: nil),
                model: id, accessor: reporter.name(form["accessor"]), location: entry.location)
            let source = ResourceSource(resource: resource, index: index, form: form)
            source.keyName = key == "none" ? nil : key
            context.resources[id] = source
            return source
        }
    }

    func readModels(_ resources: [ResourceSource], naming: Conventions) {
        for source in resources {
            source.conventions = ConventionReader(context: context).applyNaming(source.form, to: naming)
            TypeReader(context: context).describe(source.id, from: source.form)
            let object = DefinitionReader(context: context).object(
                source.id, form: source.form, keys: source.conventions.keys)
            for entry in reporter.entries(source.form["belongsTo"], "names to resources") {
                let form =
                    entry.value.entries == nil
                    ? Form("resource", entry.value) : Form(entry.value, .belongsTo, reporter: reporter)
                let (parent, isOptional) = target(of: entry, form: form)
                let link = parent.map {
                    ResourceSource.Link(name: entry.key, parent: $0, form: form, location: entry.location)
                }
                if let link { source.links.append(link) } else { source.hasFaultyLink = true }
                let key = foreignKey(entry, form: form, isOptional: isOptional, of: source)
                key.parent = parent?.id
                object.ownFields.append(key)
            }
        }
    }

    /// The resource that a relation names, and whether the name ends in `?`.
    func target(of entry: Node.Entry, form: Form) -> (resource: ResourceSource?, isOptional: Bool) {
        guard let node = form["resource"], let written = reporter.text(node, "a resource's name") else {
            if form["resource"] == nil {
                reporter.missing("the relation \(entry.key.quoted) needs a 'resource'", in: form, at: entry.location)
            }
            return (nil, false)
        }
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

    private func foreignKey(_ entry: Node.Entry, form: Form, isOptional: Bool, of source: ResourceSource) -> FieldSource
    {
        let isOptional = reporter.bool(form["optional"]) ?? isOptional
        let field = Field(
            name: entry.key + "ID", type: isOptional ? .optional(.unknown) : .unknown,
            path: reporter.path(form["from"]) ?? source.conventions.foreignKeyPath(for: entry.key), role: .foreignKey,
            location: entry.location)
        return FieldSource(field, owner: source.id, form: Form(at: entry.location))
    }

    private func path(_ node: Node?, plural: String, at location: SourceLocation) -> PathTemplate? {
        if let node { return reporter.text(node, "a path").flatMap { reporter.pathTemplate($0, at: node.location) } }
        let words = Words.split(plural)
        if words.isEmpty, !plural.isEmpty {
            reporter.error("no path can be made of \(plural.quoted); give a 'path'", at: location)
        }
        return words.isEmpty
            ? nil : reporter.pathTemplate("/" + words.joined(separator: "_").lowercased(), at: location)
    }
}
