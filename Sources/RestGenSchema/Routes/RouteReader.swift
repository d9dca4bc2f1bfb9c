/// Resolves one route from its outline, its own keys and the conventions that it inherits.
struct RouteReader {
    let context: Context
    let resource: ResourceSource?
    var group: String?
    private var reporter: Reporter { context.reporter }

    func standard(_ outline: RouteOutline, override entry: Node.Entry?) -> (Route, Conventions) {
        var outline = outline
        outline.location = entry?.location ?? outline.location
        let conventions = resource?.conventions ?? Conventions(style: .plain)
        return resolve(outline, form: entry.map(form) ?? Form(at: outline.location), inherited: conventions)
    }

    func custom(_ entry: Node.Entry, conventions: Conventions) -> Route {
        let form = form(entry)
        if form["route"] == nil {
            let advice =
                resource == nil ? nil : reporter.suggestion(for: entry.key, among: Action.allCases.map(\.rawValue))
            reporter.missing(
                "\(entry.key.quoted) needs 'route: METHOD /path'\(advice ?? "")", in: form, at: entry.location)
        }
        let outline = RouteOutline(
            name: entry.key, kind: .custom, method: .post, path: PathTemplate([]), location: entry.location)
        return resolve(outline, form: form, inherited: conventions).0
    }

    private func form(_ entry: Node.Entry) -> Form {
        entry.value.text == nil ? Form(entry.value, .route, reporter: reporter) : Form("route", entry.value)
    }

    private func resolve(_ outline: RouteOutline, form: Form, inherited: Conventions) -> (Route, Conventions) {
        var outline = outline
        var inherited = inherited
        // Inline types are named after this, so it must tell the routes of two groups apart.
        let name = group.map { "\($0).\(outline.name)" } ?? outline.name
        let owner = Owner(resource: resource?.id, route: name)
        let keys: KeyStyle = reporter.choice(form["keys"], "key style") ?? inherited.keys
        let payloads = PayloadReader(context: context, resource: resource?.resource, name: name, form: form)
        if let node = form.entry("body")?.value { outline.body = payloads.content(node, keys: keys) }
        let streamed = StreamReader(context: context, form: form).item
        if let node = streamed ?? form.entry("returns")?.value {
            outline.result = payloads.resultType(node, keys: keys)
        }
        context.completeTypes()
        if outline.kind == .custom, streamed != nil || !returnsOwnResource(outline.result) {
            inherited.envelope = Conventions.Envelope()
            if !form.has("pagination") { inherited.pagination = nil }
        }
        let conventions = ConventionReader(context: context).apply(form, to: inherited, owner: owner)
        if outline.kind == .action(.update) { outline.method = conventions.update }
        if let node = form["route"] { (outline.method, outline.path) = address(node) ?? (.post, PathTemplate([])) }

        let wire = Blueprint.Route(
            name: name, kind: outline.kind, resource: resource?.index, method: outline.method.rawValue,
            path: outline.path.parts.isEmpty ? outline.path : outline.path.appending(suffix: conventions.suffix))
        var route = Route(
            wire: wire, name: outline.name, swiftName: reporter.name(form["swiftName"]), resource: resource?.id,
            group: group, method: outline.method, location: outline.location)
        let parameters = ParameterReader(context: context, owner: owner, keys: keys)
        route.pathParameters = parameters.placeholders(
            in: outline.path, params: form["params"], known: knownPlaceholders(outline), role: .other,
            at: form["route"]?.location ?? outline.location)
        route.query = parameters.query(form["query"])
        route.placeholders = route.pathParameters.map { placeholder($0, in: outline.kind) }
        route.wire.query = route.query.map(\.wire)
        apply(conventions, to: &route)
        route.headerParameters += parameters.cookies(form["cookies"])
        route.replyHeaders = replyHeaders(form["replyHeaders"], parameters)
        route.wire.replyHeaders = route.replyHeaders.filter { !$0.type.isOptional }.map(\.wire)
        payloads.apply(outline, conventions: conventions, to: &route)
        XMLBodiesReader(context: context, conventions: conventions).apply(form["xml"], to: &route)
        JSONAPIReader(context: context).apply(form, conventions: conventions, to: &route)
        readOptions(form, into: &route)
        return (route, conventions)
    }

    private func replyHeaders(_ node: Node?, _ parameters: ParameterReader) -> [Parameter] {
        reporter.entries(node, "names to headers").compactMap { entry in
            guard let header = parameters.header(entry) else { return nil }
            if header.transform != nil || header.defaultValue != nil || ![.comma, .json].contains(header.style) {
                reporter.error(
                    "a reply's header takes no 'transform' or 'default', and no 'style' but json", at: entry.location)
            }
            return header
        }
    }

    private func placeholder(_ parameter: PathParameter, in kind: Blueprint.Route.Kind) -> Blueprint.Placeholder {
        let keyed: ResourceSource? =
            switch (parameter.role, kind) {
            case (.key, _): resource
            case (.parentKey, .nestedList(let index)), (.parentKey, .nestedCreate(let index)):
                resource?.links[index].parent
            case (.parentKey, _), (.scope, _), (.other, _): nil
            }
        let shape = keyed?.keyField?.field.shape ?? context.api.shape(parameter.type)
        return Blueprint.Placeholder(name: parameter.name, shape: shape, role: parameter.role)
    }

    private func returnsOwnResource(_ type: TypeReference?) -> Bool {
        guard let type, let resource else { return false }
        let resolved = context.api.resolved(type).unwrapped
        return resolved == .named(resource.id) || resolved == .list(.named(resource.id))
    }

    private func address(_ node: Node) -> (Route.Method, PathTemplate)? {
        guard let text = reporter.text(node, "'METHOD /path'") else { return nil }
        let words: [String] = text.split { $0.isWhitespace }.map { String($0) }
        guard words.count == 2 else {
            reporter.expected("'METHOD /path', such as 'GET /posts/:id'", found: node)
            return nil
        }
        let method = context.methods.first { $0 == Route.Method(named: words[0]) }
        if method == nil {
            reporter.unknown("method", words[0], among: context.methods.map(\.rawValue), at: node.location)
        }
        guard let path = reporter.pathTemplate(words[1], at: node.location), let method else { return nil }
        return (method, path)
    }

    private func knownPlaceholders(_ outline: RouteOutline) -> [PathParameter] {
        guard let resource = resource?.resource else { return [] }
        let key = resource.key.map {
            PathParameter(name: $0.field, type: $0.type, role: .key, location: outline.location)
        }
        return outline.parameters + resource.scope + (key.map { [$0] } ?? [])
    }

    private func apply(_ conventions: Conventions, to route: inout Route) {
        for header in conventions.headers {
            switch header {
            case .constant(let constant): route.headers.append(constant)
            case .parameter(let parameter): route.headerParameters.append(parameter)
            }
        }
        route.auth = conventions.auth
        route.declinesAuth = conventions.authNeed == .some(.none)
        (route.errorType, route.errorShape) = (
            conventions.errorType, conventions.errorType.map { context.api.shape($0) }
        )
        route.merges = conventions.merges
        route.idempotency = route.method == .post ? conventions.idempotency : nil
        route.fieldErrors = conventions.fieldErrors
        route.validationStatus = conventions.validationStatus
    }

    private func readOptions(_ form: Form, into route: inout Route) {
        switch route.kind {
        case .action(.list), .nestedList: route.takesListQuery = true
        case .action(.create), .nestedCreate: route.status = 201
        case .action(.exists): break
        case .action, .custom: route.status = route.result == nil ? 204 : 200
        }
        route.status = reporter.integer(form["status"], in: 200...299) ?? route.status
        route.isClosed = reporter.bool(form["closed"]) ?? false
        route.port = reporter.integer(form["port"], in: 1...65535)
        route.baseURL = APIReader(context: context).baseURL(form["baseURL"])
        route.cachePolicy = reporter.choice(form["cachePolicy"], "cache policy")
        route.doc = reporter.text(form["doc"])
        route.deprecation = reporter.deprecation(form["deprecated"])
        if let node = form["timeout"] {
            route.timeout = node.number?.double.flatMap { $0 > 0 ? $0 : nil }
            if route.timeout == nil { reporter.expected("a number of seconds above zero", found: node) }
        }
    }
}
