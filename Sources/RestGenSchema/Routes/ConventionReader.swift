import RestGenJSON

/// Lays the convention keys of one level over those that it inherits.
struct ConventionReader {
    enum UpdateMethod: String, CaseIterable {
        case patch = "PATCH"
        case put = "PUT"
        case post = "POST"
    }

    enum AuthWord: String, CaseIterable {
        case none, optional, required, basic, bearer
    }

    let context: Context
    private var reporter: Reporter { context.reporter }

    /// The keys that models need. The others can hold types, and so wait for the models.
    func applyNaming(_ form: Form, to inherited: Conventions) -> Conventions {
        var result = inherited
        result.keys = reporter.choice(form["keys"], "key style") ?? result.keys
        if let node = form["foreignKey"], let path = reporter.path(node) {
            if path.description.contains("{name}") {
                result.foreignKey = path
            } else {
                reporter.error("'foreignKey' needs {name} in it, as in \"{name}_id\"", at: node.location)
            }
        }
        return result
    }

    func apply(_ form: Form, to inherited: Conventions, owner: Owner) -> Conventions {
        var result = applyNaming(form, to: inherited)
        result.isNested = reporter.bool(form["nested"]) ?? result.isNested
        if let node = form["idempotency"] { result.idempotency = idempotency(node) }
        result.merges = reporter.bool(form["merges"]) ?? result.merges
        result.sortParameter = reporter.name(form["sortParam"], "a parameter's name") ?? result.sortParameter
        result.validationStatus = reporter.integer(form["validationStatus"], in: 400...499) ?? result.validationStatus
        if let encoding: Blueprint.Body.Encoding = reporter.choice(form["encoding"], "encoding") {
            result.encoding = encoding
            result.replies = Conventions.ReplyFormat(rawValue: encoding.rawValue) ?? result.replies
        }
        result.replies = reporter.choice(form["replies"], "format of replies") ?? result.replies
        if let method: UpdateMethod = reporter.choice(form["update"], "method for 'update'") {
            result.update = Route.Method(named: method.rawValue)
        }
        if let node = form.entry("suffix")?.value { result.ownSuffix = suffix(node) ?? result.ownSuffix }
        if let node = form.entry("envelope")?.value { envelope(node, into: &result.envelope) }
        if let node = form.entry("pagination")?.value {
            let style = (node.text ?? node["style"]?.text).flatMap(Pagination.Style.init)
            let usual = style == result.pagination?.style ? nil : style.flatMap(result.style.pagination)
            result.pagination = PaginationReader(reporter: reporter).read(node, over: usual ?? result.pagination)
        }
        if let node = form.entry("include")?.value { result.include = include(node, over: result.include) }
        if let node = form["fieldErrors"] { fieldErrors(node, into: &result.fieldErrors) }
        if let node = form.entry("error")?.value { result.errorType = errorType(node, owner: owner, keys: result.keys) }
        if let node = form["headers"] { headers(node, into: &result, owner: owner) }
        if let node = form.entry("auth")?.value { auth(node, into: &result) }
        return result
    }

    private func idempotency(_ node: Node) -> Blueprint.Idempotency? {
        guard node.text != "none" else { return nil }
        let form = Form(node, .idempotency, reporter: reporter)
        guard form["header"] != nil, form["lifetime"] != nil else {
            reporter.missing(
                "'idempotency' needs the 'header', and the 'lifetime' in seconds for which the server remembers it",
                in: form, at: node.location)
            return nil
        }
        let (header, lifetime) = (
            reporter.headerName(form["header"]), reporter.integer(form["lifetime"], in: 1...1_000_000_000)
        )
        return header.flatMap { header in lifetime.map { Blueprint.Idempotency(header: header, lifetime: $0) } }
    }

    private func include(_ node: Node, over inherited: Conventions.Include) -> Conventions.Include {
        if node.isNone || node.bool == false { return Conventions.Include() }
        if node.bool == true {
            reporter.expected("the name of a query parameter, as in 'include: expand'", found: node)
            return inherited
        }
        let form = node.entries == nil ? Form("param", node) : Form(node, .include, reporter: reporter)
        if form["param"] == nil, inherited.parameter == nil {
            reporter.missing("'include' needs 'param', the name of a query parameter", in: form, at: node.location)
        }
        return include(form, over: inherited)
    }

    /// The keys that the convention shares with a relation's own `include`.
    func include(_ form: Form, over inherited: Conventions.Include) -> Conventions.Include {
        var result = inherited
        result.parameter = reporter.name(form["param"], "a parameter's name") ?? result.parameter
        result.style = reporter.listStyle(form["style"]) ?? result.style
        if let entry = form.entry("beside") { result.beside = optionalPath(entry.value) }
        return result
    }

    private func suffix(_ node: Node) -> String? {
        if node.isNone { return "" }
        guard let text = reporter.text(node) else { return nil }
        do {
            return try PathTemplate.escaped(Array(text.utf8))
        } catch let fault {
            reporter.error("invalid suffix \(text.quoted): \(fault.reason)", at: node.location)
            return nil
        }
    }

    private func optionalPath(_ node: Node) -> JSONPath? {
        node.isNone || node.text == "" ? nil : reporter.path(node)
    }

    private func envelope(_ node: Node, into envelope: inout Conventions.Envelope) {
        guard node.entries != nil else {
            let path = optionalPath(node)
            envelope = Conventions.Envelope(request: node.isNone ? nil : envelope.request, one: path, many: .some(path))
            return
        }
        let form = Form(node, .envelope, reporter: reporter)
        if let entry = form.entry("request") { envelope.request = optionalPath(entry.value) }
        if let entry = form.entry("one") { envelope.one = optionalPath(entry.value) }
        if let entry = form.entry("many") { envelope.many = .some(optionalPath(entry.value)) }
    }

    private func fieldErrors(_ node: Node, into errors: inout FieldErrors) {
        let form = Form(node, .fieldErrors, reporter: reporter)
        if let entry = form.entry("at") { errors.path = optionalPath(entry.value) }
        if form.entry("field")?.value.isNone == true {
            errors.item = nil
        } else if form.has("field") || form.has("message") {
            errors.item = FieldErrors.Item(
                field: reporter.path(form["field"]) ?? errors.item?.field ?? JSONPath(key: "field"),
                message: reporter.path(form["message"]) ?? errors.item?.message ?? JSONPath(key: "message"))
        }
    }

    private func errorType(_ node: Node, owner: Owner, keys: KeyStyle) -> TypeReference? {
        if node.isNone { return nil }
        let types = TypeReader(context: context)
        let site = TypeReader.Site(
            origin: .error(resource: owner.resource, route: owner.route), name: context.name("error", in: owner),
            keys: keys)
        return types.wireType(types.type(node, at: site), at: node.location).unwrapped
    }

    private func headers(_ node: Node, into conventions: inout Conventions, owner: Owner) {
        let parameters = ParameterReader(context: context, owner: owner, keys: conventions.keys)
        var seen: Set<String> = []
        for entry in reporter.entries(node, "headers") {
            let header: Conventions.Header? =
                if entry.value.entries != nil {
                    parameters.header(entry).map { .parameter($0) }
                } else if !entry.value.isNull, let name = reporter.headerName(entry.keyNode),
                    let value = reporter.headerValue(entry.value)
                {
                    .constant(Route.Header(name: name, value: value))
                } else {
                    nil
                }
            let name = (header?.name ?? entry.key).lowercased()
            if !seen.insert(name).inserted {
                reporter.error(
                    "the header \(entry.key.quoted) is given twice; letter case does not count", at: entry.location)
            }
            conventions.headers.removeAll { $0.name.lowercased() == name }
            if let header { conventions.headers.append(header) }
        }
    }

    /// Kinds of credentials of which any one will do, and perhaps `optional`.
    private func choices(_ items: [Node], at location: SourceLocation, into conventions: inout Conventions) {
        var schemes: [AuthScheme] = []
        for item in items {
            var own = Conventions(style: conventions.style)
            auth(item, into: &own)
            if own.authNeed != .required { conventions.authNeed = .optional }
            schemes += (own.authScheme?.choices ?? []).filter { !schemes.contains($0) }
        }
        if schemes.isEmpty { reporter.error("a list under 'auth' needs a kind of credentials", at: location) }
        conventions.authScheme = schemes.count > 1 ? .anyOf(schemes) : schemes.first
    }

    private func auth(_ node: Node, into conventions: inout Conventions) {
        conventions.authNeed = .required
        if let items = node.items { return choices(items, at: node.location, into: &conventions) }
        guard node.entries != nil else {
            let word: AuthWord? = node.isNull ? AuthWord.none : reporter.choice(node, "kind of 'auth'")
            switch word {
            case .basic?: conventions.authScheme = .basic
            case .bearer?, nil: conventions.authScheme = .bearer
            case .none?: conventions.authNeed = .some(.none)
            case .optional?: conventions.authNeed = .optional
            case .required? where conventions.authScheme == nil:
                reporter.error("'required' needs 'api.auth' to name a kind of credentials", at: node.location)
            case .required?: break
            }
            return
        }
        let form = Form(node, .auth, reporter: reporter)
        var inherited: (name: String, prefix: String)?
        if case .header(let name, let prefix)? = conventions.authScheme { inherited = (name, prefix) }
        if let cookie = form["cookie"] {
            if ["header", "prefix", "query"].contains(where: form.has) {
                reporter.error("'cookie' cannot go with 'header', 'prefix' or 'query'", at: cookie.location)
            }
            conventions.authScheme = .cookie(name: reporter.cookieName(cookie) ?? "")
        } else if let query = form["query"], !form.has("header"), !form.has("prefix") {
            conventions.authScheme = .query(name: reporter.name(query, "a parameter's name") ?? "")
        } else if !form.has("query"), form["header"] != nil || inherited != nil {
            let name = reporter.headerName(form["header"]) ?? inherited?.name ?? ""
            let prefix =
                form.has("prefix")
                ? reporter.headerValue(form["prefix"]) : inherited?.name == name ? inherited?.prefix : nil
            conventions.authScheme = .header(name: name, prefix: prefix ?? "")
        } else {
            reporter.missing(
                "'auth' has 'header' with an optional 'prefix', or 'query' or 'cookie'", in: form, at: node.location)
        }
    }
}

extension Node {
    /// Whether the node switches an inherited setting off.
    var isNone: Bool { isNull || plainText == "none" }
}
