/// The top-level sections of a schema and of every file that it includes, merged.
///
/// A file counts once however often it is included, so cycles and diamonds are harmless.
struct Sections {
    let api: Node
    let transformers: [Node.Entry]
    let types: [Node.Entry]
    let resources: [Node.Entry]
    let groups: [Node.Entry]
    let routes: [Node.Entry]

    init(root: Node, documents: DocumentReader, reporter: Reporter) {
        let forms = Self.forms(root: root, documents: documents, reporter: reporter)
        var names: [String: SourceLocation] = [:]
        func merged(_ section: String, _ what: String, sharingNames: Bool = false) -> [Node.Entry] {
            if !sharingNames { names = [:] }
            return forms.flatMap { form in
                if let node = form[section], node.entries == nil { reporter.isIncomplete = true }
                return reporter.entries(form[section], what)
            }.filter { entry in
                guard let first = names[entry.key] else {
                    names[entry.key] = entry.location
                    return true
                }
                if section != "api" || !entry.key.hasPrefix("x-") {
                    reporter.error("\(entry.key.quoted) is already defined at \(first)", at: entry.location)
                }
                return false
            }
        }
        api = Node(.mapping(merged("api", "settings")), at: forms.first?["api"]?.location ?? root.location)
        transformers = merged("transformers", "names to transformers")
        types = merged("types", "names to types")
        resources = merged("resources", "names to resources", sharingNames: true)
        groups = merged("groups", "names to groups")
        routes = merged("routes", "names to routes")
        if types.isEmpty, resources.isEmpty, groups.isEmpty, routes.isEmpty, !reporter.isIncomplete {
            reporter.error(
                "a schema needs at least one entry under 'types', 'resources' or 'routes'", at: root.location)
        }
    }

    private static func forms(root: Node, documents: DocumentReader, reporter: Reporter) -> [Form] {
        var forms: [Form] = []
        var seen: Set<String> = [FileName.normalized(root.location.file)]
        var roots = [root]
        while forms.count < roots.count {
            let form = Form(roots[forms.count], .document, reporter: reporter)
            forms.append(form)
            if form.isFaulty { reporter.isIncomplete = true }
            if let version = form["version"], version.text != "1" {
                reporter.error("unknown version \(version.summary); this restgen reads version 1", at: version.location)
            }
            // Where they belong, the importer has taken these away before the schema is resolved.
            if let entry = form.entry("import") ?? form.entry("only") {
                reporter.error(
                    "'import', and 'only' beside it, belong in the main file of a schema", at: entry.location)
            }
            for name in form["include"].map({ $0.items ?? [$0] }) ?? [] {
                let path = documents.path(namedBy: name)
                if let path, !seen.insert(path).inserted { continue }
                if let included = path.flatMap({ documents.document(at: $0, namedAt: name.location) }) {
                    roots.append(included)
                } else {
                    reporter.isIncomplete = true
                }
            }
        }
        return forms
    }
}
