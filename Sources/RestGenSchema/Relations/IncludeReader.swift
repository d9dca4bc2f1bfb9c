import RestGenJSON

/// Settles how each relation of a resource is asked for together with its record.
struct IncludeReader {
    let context: Context
    let source: ResourceSource
    private var reporter: Reporter { context.reporter }

    func read() {
        var included: [(name: String, include: Relation.Include)] = []
        for (index, relation) in source.resource.relations.enumerated() {
            guard var include = include(of: relation) else { continue }
            for (position, alternative) in relation.alternatives.enumerated() {
                source.resource.relations[index].alternatives[position].beside = named(
                    include.beside, for: alternative.target)
            }
            include.beside = named(include.beside, for: relation.target)
            if let fault = included.lazy.compactMap({ clash(include, with: $0.include, of: $0.name) }).first
                ?? misplacement(include, of: relation)
            {
                reporter.error("the include of \(relation.name.quoted) \(fault)", at: relation.location)
            }
            included.append((relation.name, include))
            source.resource.relations[index].include = include
        }
        if !included.isEmpty, let get = source.resource.routes.firstIndex(where: { $0.kind == .action(.get) }) {
            source.resource.routes[get].takesInclude = true
        }
    }

    private func include(of relation: Relation) -> Relation.Include? {
        let node = source.form(of: relation).entry("include")?.value
        var form = Form(at: relation.location)
        if let node, node.bool != true {
            if node.isNone || node.bool == false { return nil }
            form = node.entries == nil ? Form("as", node) : Form(node, .relationInclude, reporter: reporter)
        }
        var rule = ConventionReader(context: context).include(form, over: source.conventions.include)
        guard let parameter = rule.parameter else {
            if let node {
                reporter.missing(
                    "no query parameter asks for \(relation.name.quoted); give 'param', or an 'include' to the resource or the API",
                    in: form, at: node.location)
            }
            return nil
        }
        if let place = form["at"] {
            if form["beside"] != nil { reporter.error("'at' cannot go with 'beside'", at: place.location) }
            rule.beside = nil
        }
        let isJSONAPI = source.jsonAPIType != nil && context.resources[relation.target]?.jsonAPIType != nil
        if source.conventions.style == .jsonapi, !isJSONAPI, node == nil { return nil }
        let word =
            reporter.name(form["as"], "a wire word")
            ?? (isJSONAPI
                ? JSONAPIReader(context: context).name(of: relation, in: source)
                : source.conventions.keys.spell(relation.name))
        return Relation.Include(
            parameter: parameter, word: word, style: rule.style, path: reporter.path(form["at"]) ?? JSONPath(key: word),
            beside: rule.beside)
    }

    private func named(_ path: JSONPath?, for target: TypeID) -> JSONPath? {
        guard source.jsonAPIType != nil, let type = context.resources[target]?.jsonAPIType else {
            return source.conventions.named(path, for: context.resources[target]?.resource)
        }
        return JSONPath(steps: [.key("included"), .key(type)])
    }

    private func clash(_ include: Relation.Include, with other: Relation.Include, of name: String) -> String? {
        if include.parameter == other.parameter {
            if include.word == other.word {
                return "has the word \(other.word.quoted), as \(name.quoted) does; change it with 'as'"
            }
            if include.style != other.style {
                return "gives \(other.parameter.quoted) another 'style' than \(name.quoted) does"
            }
        }
        guard include.beside == nil, other.beside == nil, include.path == other.path else { return nil }
        return "comes at \(other.path.description.quoted), as \(name.quoted) does; move it with 'at'"
    }

    /// An embedded record may take the place of its own key, or of a field that can hold it.
    private func misplacement(_ include: Relation.Include, of relation: Relation) -> String? {
        let bare = source.resource.routes.first {
            $0.takesListQuery && $0.result?.envelope == nil && $0.result?.shape.isList == true
        }
        if include.beside != nil, let bare {
            return "comes beside the records, but \(bare.name.quoted) replies with a bare list; give it an 'envelope'"
        }
        let ownKey = relation.kind == .belongsTo || relation.kind == .keys ? relation.foreignKey : nil
        let taken = context.objects[source.id]?.fields.map(\.field).first {
            $0.isOnModel && $0.path == include.path && $0.name != ownKey && !context.isUnknown($0.type)
                && context.isWord(context.api.resolved($0.wireType).innermost)
        }
        guard include.beside == nil, let taken else { return nil }
        return "would take the place of the field \(taken.name.quoted); move it with 'at', or write 'include: false'"
    }
}
