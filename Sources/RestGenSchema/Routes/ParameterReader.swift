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
            checkStyle(of: parameter, in: form)
            return parameter
        }
    }

    func header(_ entry: Node.Entry) -> Parameter? {
        var (parameter, form) = read(entry, wireName: entry.key)
        checkWords(of: parameter, in: form, "a header", at: entry.value.location)
        if let style = form["style"], ![.comma, .flat, .pairs, .json].contains(parameter.style) {
            reporter.error("a list in a header is always joined by commas", at: style.location)
        }
        if form["default"]?.text != nil { _ = reporter.headerValue(form["default"]) }
        if parameter.style.isPlainList { parameter.style = .comma }
        return reporter.headerName(form["from"] ?? entry.keyNode) == nil ? nil : parameter
    }

    func cookies(_ node: Node?) -> [Parameter] {
        reporter.entries(node, "names to cookies").compactMap { entry in
            var (parameter, form) = read(entry, wireName: entry.key)
            checkWords(of: parameter, in: form, "a cookie", at: entry.value.location)
            parameter.isCookie = true
            if form["style"] == nil { parameter.style = .repeat }
            return reporter.cookieName(form["from"] ?? entry.keyNode) == nil ? nil : parameter
        }
    }

    /// Without a style for objects, the value must be a word or a list of words.
    private func checkWords(of parameter: Parameter, in form: Form, _ place: String, at location: SourceLocation) {
        guard parameter.style.isPlainList else { return checkStyle(of: parameter, in: form) }
        var wire = context.api.resolved(parameter.transform?.wireType ?? parameter.type).unwrapped
        if case .list(let item) = wire { wire = item }
        if !context.isWord(wire) {
            reporter.error(
                "\(place) cannot be \(context.quoted(parameter.type)); use a scalar or an enum", at: location)
        }
    }

    private func checkStyle(of parameter: Parameter, in form: Form) {
        let wire = context.api.resolved(parameter.transform?.wireType ?? parameter.type)
        guard let style = form.entry("style"), !context.isUnknown(wire), ![.json, .bare].contains(parameter.style)
        else {
            return
        }
        let needsObject = parameter.style == .flat || parameter.style == .pairs
        if needsObject ? context.isWrittenAsObject(wire.unwrapped) : wire.depth > 0 { return }
        reporter.error(
            "'style' needs \(needsObject ? "an object" : "a list"), but \(parameter.name.quoted) is \(context.quoted(wire))",
            at: style.location)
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
        parameter.allowsReserved = reporter.bool(form["allowReserved"]) ?? false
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
