/// Settles how a resource's list is asked for several keys at once.
struct BatchReader {
    /// What a parameter that takes keys is called, in letters alone, with the key's own name left out.
    private static let affixes: [(String, String)] = ["", "filter", "filters", "where", "q"].flatMap { prefix in
        ["", "s", "in", "list"].map { (prefix, $0) }
    }

    let context: Context
    let source: ResourceSource
    private var reporter: Reporter { context.reporter }

    func read() -> Resource.Batch? {
        let list = source.keyField == nil ? nil : source.resource.route(for: .list)
        guard let node = source.form.entry("batch")?.value else { return list.flatMap(inferred) }
        if node.isNone || node.bool == false { return nil }
        guard let list else {
            reporter.missing(
                "\(source.resource.name.quoted) has no 'list' for 'batch' to ask", in: source.form, at: node.location)
            return nil
        }
        let form =
            node.bool == true
            ? Form(at: node.location)
            : node.entries == nil ? Form("param", node) : Form(node, .batch, reporter: reporter)
        let named = reporter.name(form["param"], "a parameter's name").map { name in
            declared(in: list).first { $0.parameter == name } ?? Resource.Batch(parameter: name, style: .comma)
        }
        guard var batch = named ?? inferred(from: list) else {
            if form["param"] == nil {
                reporter.missing(
                    "'batch' needs the name of a query parameter, as in 'batch: ids'", in: form, at: node.location)
            }
            return nil
        }
        // A filter is for one value, so it says nothing of how several are joined.
        if named != nil, keyFilter?.wireName == batch.parameter { batch.style = .comma }
        batch.style = reporter.listStyle(form["style"]) ?? batch.style
        batch.limit = reporter.integer(form["max"], in: 1...Int.max) ?? batch.limit
        return batch
    }

    /// The list's own parameters that could carry keys, each in its style.
    func declared(in list: Route) -> [Resource.Batch] {
        guard let key = source.resource.key else { return [] }
        let lists = (source.resource.listQuery.parameters + list.query).filter {
            $0.style.isPlainList && context.api.resolved($0.type).unwrapped == .list(context.api.resolved(key.type))
        }
        let joining: ListStyle = source.jsonAPIType == nil ? .repeat : .comma
        return (keyFilter.map { [Resource.Batch(parameter: $0.wireName, style: joining)] } ?? [])
            + lists.map {
                Resource.Batch(parameter: $0.wireName, style: $0.transform == nil ? $0.style : style(of: $0))
            }
    }

    private func style(of parameter: Parameter) -> ListStyle { parameter.shape.isList ? parameter.style : .comma }

    private var keyFilter: ListQuery.Filter? {
        source.resource.listQuery.filters.first { $0.field == source.keyName && $0.isExact }
    }

    private func inferred(from list: Route) -> Resource.Batch? {
        guard let key = source.keyField?.field else { return nil }
        func letters(_ text: String) -> String { text.lowercased().filter { $0.isLetter || $0.isNumber } }
        return declared(in: list).first { batch in
            let name = letters(batch.parameter)
            return batch.parameter == keyFilter?.wireName
                || [key.name, key.path.description].map(letters).contains { key in
                    Self.affixes.contains { name == $0 + key + $1 }
                }
        }
    }
}
