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
            source.jsonAPIType = JSONAPIReader(context: context).type(of: source)
            TypeReader(context: context).describe(source.id, from: source.form)
            let object = DefinitionReader(context: context).object(
                source.id, form: source.form, keys: source.conventions.keys)
            object.ownFields += RelationReader(context: context, source: source).read()
        }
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
