import RestGenJSON

/// Reads a resource's `filters`, `sort` and `query`.
struct ListQueryReader {
    let context: Context
    let source: ResourceSource
    private var reporter: Reporter { context.reporter }

    func read(conventions: Conventions) -> ListQuery {
        var query = ListQuery()
        var seen: Set<String> = []
        let written: [(name: String, location: SourceLocation, form: Form)] =
            source.form["filters"]?.entries?.map { ($0.key, $0.location, Form($0.value, .filter, reporter: reporter)) }
            ?? reporter.names(source.form["filters"], "a field's name").map {
                ($0.name, $0.node.location, Form(at: $0.node.location))
            }
        // A polymorphic relation stands for its type field too.
        let types = written.compactMap { name, location, _ in
            source.links.first { $0.name == name }?.typeField.map {
                (name: $0, location: location, form: Form(at: location))
            }
        }
        query.filters = (written + types).compactMap { name, location, form in
            guard var filter = filter(name, at: location) else { return nil }
            (filter.assumed, filter.all) = (reporter.text(form["assumed"]), reporter.text(form["all"]))
            filter.isExact = reporter.bool(form["exact"]) ?? true
            if seen.insert(filter.field).inserted { return filter }
            reporter.error("\(filter.field.quoted) is listed twice", at: location)
            return nil
        }
        query.sort = source.form["sort"].flatMap { sort($0, parameter: conventions.sortParameter) }
        let parameters = ParameterReader(context: context, owner: .init(resource: source.id), keys: conventions.keys)
        query.parameters = parameters.query(source.form["query"]).map { parameter in
            var parameter = parameter
            let chains = ChainResolver(context: context)
            if !parameter.type.isOptional {
                parameter.type = parameter.type.madeOptional
                parameter.transform = chains.narrowing(parameter.transform, to: parameter.type)
                parameter.shape = context.api.shape(parameter.type, through: parameter.transform)
            }
            return parameter
        }
        // A size that travels in the body, or that the list declares itself, is not the query's to give.
        if let pagination = conventions.pagination, let size = pagination.sizeParameter, !pagination.isInBody,
            source.form["routes"]?["list"]?["query"]?[size] == nil
        {
            query.pageSizeParameter = size
        }
        if source.keyName == nil {
            for entry in ["filters", "sort", "query"].compactMap(source.form.entry) {
                reporter.error(
                    "\(source.resource.name.quoted) has no key and so no list; remove '\(entry.key)'",
                    at: entry.location)
            }
        }
        return query
    }

    /// A relation's name stands for its foreign key.
    private func field(_ name: String, at location: SourceLocation) -> Field? {
        guard let object = context.objects[source.id] else { return nil }
        let foreignKey = object.fieldsByName[source.links.first { $0.name == name }?.fieldName ?? name + "ID"].flatMap {
            key in
            key.field.role == .foreignKey || source.links.contains { $0.name == name } ? key : nil
        }
        let keyList = source.resource.relations.first { $0.name == name && $0.kind == .keys }
            .flatMap { object.fieldsByName[$0.foreignKey] }
        guard
            let field =
                (object.fieldsByName[name] ?? foreignKey ?? keyList ?? context.field(name, of: object, at: location))?
                .field
        else { return nil }
        if field.isWriteOnly {
            reporter.error("\(name.quoted) is 'writeOnly', so a list does not have it", at: location)
        }
        return field.isWriteOnly ? nil : field
    }

    private func filter(_ name: String, at location: SourceLocation) -> ListQuery.Filter? {
        guard let field = field(name, at: location) else { return nil }
        var type = field.type.unwrapped
        if case .list(let item) = type {
            type = item.unwrapped
        } else if case .list(let item) = context.api.resolved(type) {
            type = item.unwrapped
        }
        let transform = ChainResolver(context: context).narrowing(field.transform, to: type)
        guard context.isWord(transform?.wireType ?? type) else {
            reporter.error(
                "a list cannot be filtered by \(name.quoted), which is \(context.quoted(field.type))", at: location)
            return nil
        }
        let wireName = field.path.steps.enumerated().map { position, step in
            switch step {
            case .key(let key): position == 0 ? key : "[\(key)]"
            case .index(let index): "[\(index)]"
            }
        }
        return ListQuery.Filter(
            wire: .init(
                name: source.jsonAPIType == nil ? wireName.joined() : jsonAPIParameter(for: field), field: field.name),
            type: type, transform: transform,
            location: location)
    }

    private func jsonAPIParameter(for field: Field) -> String {
        let relation = source.resource.relations.first {
            $0.foreignKey == field.name && [.belongsTo, .keys].contains($0.kind)
        }
        let name = relation.map { JSONAPIReader(context: context).name(of: $0, in: source) }
        return "filter[\(name ?? field.path.description)]"
    }

    private func sort(_ node: Node, parameter: String) -> ListQuery.Sort? {
        let form = node.entries == nil ? Form("by", node) : Form(node, .sort, reporter: reporter)
        guard let by = form["by"] else {
            reporter.missing("'sort' needs 'by', with the fields", in: form, at: node.location)
            return nil
        }
        let written: [(name: String, location: SourceLocation, word: String?)] =
            by.entries?.map { ($0.key, $0.location, reporter.name($0.value, "a wire word")) }
            ?? reporter.names(by, "a field's name").map { ($0.name, $0.node.location, nil) }
        var (fields, words): (Set<String>, Set<String>) = ([], [])
        let options: [ListQuery.Sort.Option] = written.compactMap { name, location, word in
            guard let field = field(name, at: location) else { return nil }
            var word = word ?? field.path.description
            if by.entries == nil, field.path.steps.count == 1, case .key(let key) = field.path.steps[0] { word = key }
            guard fields.insert(field.name).inserted, words.insert(word).inserted else {
                reporter.error("the sort order \(word.quoted) is listed twice", at: location)
                return nil
            }
            return ListQuery.Sort.Option(wire: .init(name: word, field: field.name), location: location)
        }
        let direction = reporter.name(form["direction"], "a parameter's name")
        return options.isEmpty
            ? nil : ListQuery.Sort(parameter: parameter, directionParameter: direction, options: options)
    }
}
