import RestGenJSON

/// Reads the parameters of a query, of headers and of a path.
struct ParameterReader {
    let context: Context
    let owner: Owner
    let keys: KeyStyle
    private var reporter: Reporter { context.reporter }

    func query(_ node: Node?) -> [Parameter] {
        reporter.entries(node, "names to parameters").map { entry in
            let (parameter, form) = read(entry, wireName: keys.spell(entry.key))
            let wire = context.api.resolved(parameter.transform?.wireType ?? parameter.type)
            if wire.innermost == .scalar(.file) {
                reporter.error("a query cannot carry a 'file'", at: entry.value.location)
            }
            if parameter.wireName.isEmpty { reporter.error("a parameter's name cannot be empty", at: entry.location) }
            if let style = form.entry("style"), wire.depth == 0, !context.isUnknown(wire) {
                reporter.error(
                    "'style' needs a list, but \(entry.key.quoted) is \(context.quoted(wire))", at: style.location)
            }
            return parameter
        }
    }

    func header(_ entry: Node.Entry) -> Parameter? {
        var (parameter, form) = read(entry, wireName: entry.key)
        var wire = context.api.resolved(parameter.transform?.wireType ?? parameter.type).unwrapped
        if case .list(let item) = wire { wire = item }
        if !context.isWord(wire) {
            reporter.error(
                "a header cannot be \(context.quoted(parameter.type)); use a scalar or an enum",
                at: entry.value.location)
        }
        if let style = form["style"], parameter.style != .comma {
            reporter.error("a list in a header is always joined by commas", at: style.location)
        }
        if form["default"]?.text != nil { _ = reporter.headerValue(form["default"]) }
        parameter.style = .comma
        return reporter.headerName(form["from"] ?? entry.keyNode) == nil ? nil : parameter
    }

    /// One parameter for each placeholder of `path`: as `params` types it, else as `known` has it, else a string.
    func placeholders(
        in path: PathTemplate, params: Node?, known: [PathParameter], role: Blueprint.Placeholder.Role,
        at location: SourceLocation
    ) -> [PathParameter] {
        var parameters = path.placeholders.map { name in
            known.first { $0.name == name }
                ?? PathParameter(name: name, type: .scalar(.string), role: role, location: location)
        }
        for entry in reporter.entries(params, "placeholders to types") {
            let (type, form) = typed(entry, .placeholder)
            guard let index = parameters.firstIndex(where: { $0.name == entry.key }) else {
                guard !path.parts.isEmpty else { continue }
                let advice = reporter.suggestion(for: entry.key, among: path.placeholders) ?? ""
                reporter.error(
                    "\(entry.key.quoted) is not a placeholder of \(path.description.quoted)\(advice)",
                    at: entry.location)
                continue
            }
            var word = type
            if role != .scope, case .list(let item) = context.api.resolved(type) { word = item }
            if !context.isWord(word) {
                reporter.error(
                    "a placeholder cannot be \(context.quoted(type)); use a scalar or an enum, without '?'",
                    at: entry.value.location)
            }
            // Given another type, it is no longer the key or the scope that shares its name.
            if context.api.resolved(type) != context.api.resolved(parameters[index].type) {
                parameters[index].role = role
            }
            parameters[index].type = type
            parameters[index].swiftName = reporter.name(form["swiftName"])
            parameters[index].doc = reporter.text(form["doc"])
            parameters[index].location = entry.location
        }
        return parameters
    }

    private func typed(_ entry: Node.Entry, _ vocabulary: Vocabulary) -> (TypeReference, Form) {
        let types = TypeReader(context: context)
        let form = types.form(entry.value, vocabulary)
        let site = TypeReader.Site(
            origin: .parameter(resource: owner.resource, route: owner.route, name: entry.key),
            name: context.name(entry.key, in: owner), keys: keys)
        let type = types.type(
            in: form, at: site, fallback: ChainResolver(context: context).impliedType(form["transform"]))
        context.completeTypes()
        return (type, form)
    }

    private func read(_ entry: Node.Entry, wireName: String) -> (Parameter, Form) {
        let (written, form) = typed(entry, .parameter)
        let name = reporter.name(form["from"], "a wire name") ?? wireName
        let needsStyle = context.api.resolved(written).depth > 0 && !name.hasSuffix("[]")
        let wire = Blueprint.Parameter(
            name: name, shape: .scalar(.json),
            style: reporter.choice(form["style"], "list style") ?? (needsStyle ? context.api.forms.listStyle : .repeat))
        var parameter = Parameter(
            wire: wire, name: entry.key, swiftName: reporter.name(form["swiftName"]), type: written,
            doc: reporter.text(form["doc"]),
            deprecation: reporter.deprecation(form["deprecated"]), location: entry.location)
        parameter.isSecret = reporter.bool(form["secret"]) ?? false
        parameter.assumed = reporter.text(form["assumed"])
        (parameter.type, parameter.transform) = ChainResolver(context: context).resolve(
            form["transform"], for: written, at: entry.location)
        func literal(_ key: String) -> JSONValue? {
            let reader = ValueReader(context: context, subject: "the \(key) of \(entry.key.quoted)")
            return form.entry(key).flatMap {
                reader.literal($0.value, as: parameter.type, transform: parameter.transform)?.json
            }
        }
        (parameter.defaultValue, parameter.example) = (literal("default"), literal("example"))
        parameter.shape = context.api.shape(parameter.type, through: parameter.transform)
        if parameter.defaultValue != nil { parameter.shape = .optional(parameter.shape.unwrapped) }
        return (parameter, form)
    }
}
