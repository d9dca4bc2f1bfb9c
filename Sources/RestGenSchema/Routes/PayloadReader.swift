import RestGenJSON

/// Resolves what one route sends and returns.
struct PayloadReader {
    let context: Context
    @RESTBox var resource: Resource?
    let name: String
    let form: Form
    private var reporter: Reporter { context.reporter }
    private var routeName: TypeDeclaration.RouteName { .init(resource: resource?.model, name: name) }

    /// A type, or a resource's `Name.Draft` or `Name.Patch`.
    func content(_ node: Node, keys: KeyStyle) -> RouteBody.Content? {
        if let text = node.text, context.names[text] == nil, text.hasSuffix(".Draft") || text.hasSuffix(".Patch"),
            let id = context.names[String(text.dropLast(6))], context.resources[id] != nil
        {
            return text.hasSuffix(".Draft") ? .draft(id) : .patch(id)
        }
        return type(node, origin: .routeBody(routeName), part: "body", keys: keys).map { .value($0) }
    }

    func resultType(_ node: Node, keys: KeyStyle) -> TypeReference? {
        type(node, origin: .routeResult(routeName), part: "returns", keys: keys)
    }

    private func type(_ node: Node, origin: TypeDeclaration.Origin, part: String, keys: KeyStyle) -> TypeReference? {
        if node.isNone, context.names[node.text ?? ""] == nil { return nil }
        let types = TypeReader(context: context)
        let name = context.name(part, in: Owner(resource: resource?.model, route: name))
        return types.wireType(types.type(node, at: .init(origin: origin, name: name, keys: keys)), at: node.location)
    }

    func apply(_ outline: RouteOutline, conventions: Conventions, to route: inout Route) {
        let bodyLocation = form["body"]?.location ?? form["route"]?.location ?? outline.location
        route.body = outline.body.map { body($0, conventions: conventions, at: bodyLocation) }
        route.result = outline.result.map { result($0, conventions: conventions) }
        let mediaType = route.result.flatMap { Self.mediaType(of: $0, by: route.headers) }
        route.result?.mediaType = mediaType
        StreamReader(context: context, form: form).apply(conventions: conventions, resource: resource, to: &route)
        if route.body != nil, route.method == .get || route.method == .head {
            reporter.error("a \(route.method.rawValue) request cannot have a body; use 'query'", at: bodyLocation)
        }
        if route.result != nil, route.method == .head {
            reporter.error("a reply to HEAD has no body to return", at: form["returns"]?.location ?? outline.location)
        }
        if let node = form["pagination"], let pagination = conventions.pagination, route.result?.pagination == nil,
            route.result?.isStream != true, !(outline.result.map(context.isUnknown) ?? false)
        {
            pageInnerList(of: &route, by: pagination, at: node["items"]?.location ?? node.location)
        }
        if route.result?.pagination?.isInBody == true, ![.json, .xml].contains(route.body?.encoding) {
            reporter.error(
                "pagination with 'in: body' needs the route to have a JSON body",
                at: form["pagination"]?.location ?? outline.location)
        }
        if resource == nil, let node = form["envelope"] {
            let paths = [route.body?.envelope, route.result?.envelope].compactMap { $0?.description }
            if paths.contains(where: { $0.contains("{singular}") || $0.contains("{plural}") }) {
                reporter.error(
                    "{singular} and {plural} are a resource's names, and this route has no resource", at: node.location)
            }
        }
        applyRecipe(to: &route)
        FormPartReader(context: context).apply(form["parts"], to: &route)
        readExample(into: &route)
    }

    /// The first type that the route accepts and its result can have.
    private static func mediaType(of result: RouteResult, by headers: [Route.Header]) -> String? {
        guard let accepted = headers.first(where: { $0.name.lowercased() == "accept" }) else { return nil }
        let types = accepted.value.split(separator: ",").compactMap { $0.split { $0 == ";" || $0 == " " }.first }
        let fitting = types.first {
            !$0.contains("*") && ($0.hasSuffix("/json") || $0.hasSuffix("+json")) != result.isRaw
        }
        return fitting == "application/json" ? nil : fitting.map(String.init)
    }

    private func pageInnerList(of route: inout Route, by pagination: Pagination, at location: SourceLocation) {
        guard let path = pagination.items, let result = route.result, route.kind == .custom else {
            let advice = route.kind == .custom && route.result != nil ? ", or 'items' to say where its list is" : ""
            return reporter.error("'pagination' needs the route to return a list" + advice, at: location)
        }
        var (type, rest) = (context.api.resolved(result.type), path.steps[...])
        var isOptional = type.isOptional
        while !rest.isEmpty, case .named(let id) = type.unwrapped,
            let field = context.api.object(id)?.fields.first(where: {
                $0.isOnModel && $0.transform == nil && !$0.path.steps.isEmpty && rest.starts(with: $0.path.steps)
            })
        {
            (type, rest) = (context.api.resolved(field.type), rest.dropFirst(field.path.steps.count))
            isOptional = isOptional || type.isOptional || field.defaultValue != nil
        }
        guard rest.isEmpty, case .list = type.unwrapped else {
            return reporter.error(
                "\(context.quoted(result.type)) has no list without a transformer at \(path.description.quoted)",
                at: location)
        }
        route.result?.pagination = pagination
        route.result?.innerList = isOptional ? type.madeOptional : type
    }

    private func body(_ content: RouteBody.Content, conventions: Conventions, at location: SourceLocation) -> RouteBody
    {
        var body = RouteBody(wire: .init(shape: .scalar(.json), part: .value), content: content)
        (body.shape, body.encoding) = (context.api.shape(body.type), conventions.encoding)
        if case .draft = content { body.part = .draft } else if case .patch = content { body.part = .patch }
        let type = context.api.resolved(body.type).unwrapped
        let isChosen = form.has("encoding")
        if !isChosen, type == .scalar(.file) || type == .scalar(.data) { body.encoding = .raw }
        if body.encoding != .raw { body.envelope = conventions.named(conventions.envelope.request, for: resource) }
        let hasFile = body.encoding != .raw && holdsFile(content)
        if !isChosen, hasFile { body.encoding = .multipart }
        guard !context.isUnknown(type) else { return body }

        let place = form["encoding"]?.location ?? location
        if body.encoding == .raw, ![.scalar(.file), .scalar(.data), .scalar(.string)].contains(type) {
            reporter.error("a raw body is 'file', 'data' or 'string', not \(context.quoted(type))", at: place)
        } else if hasFile, body.encoding != .multipart {
            reporter.error("a body with a 'file' in it needs 'encoding: multipart'", at: place)
        } else if body.encoding == .form || body.encoding == .multipart, body.envelope == nil,
            !context.isWrittenAsObject(type)
        {
            reporter.error(
                "a \(body.encoding.rawValue) body needs fields, but this one is \(context.quoted(type))", at: place)
        }
        return body
    }

    private func holdsFile(_ content: RouteBody.Content) -> Bool {
        guard context.usesFiles else { return false }
        let sent: [TypeReference] =
            switch content {
            case .draft(let id): context.api.object(id)?.fields.filter(\.isOnDraft).map(\.wireType) ?? []
            case .patch(let id): context.api.object(id)?.fields.filter(\.isOnPatch).map(\.wireType) ?? []
            case .value(let type): [type]
            }
        return sent.contains { type in
            let inner = context.api.resolved(type).innermost
            guard case .named(let id) = inner else { return inner == .scalar(.file) }
            return context.fileHolders.leadsToMark(from: id) { id in
                let held = heldTypes(of: id).map { context.api.resolved($0).innermost }
                return (held.contains(.scalar(.file)), held)
            }
        }
    }

    private func heldTypes(of id: TypeID) -> [TypeReference] {
        if case .union(let union) = context.api[id].definition { return union.variants.map(\.type) }
        return context.api.object(id)?.fields.filter(\.isOnModel).map(\.wireType) ?? []
    }

    private func result(_ type: TypeReference, conventions: Conventions) -> RouteResult {
        var result = RouteResult(wire: .init(shape: context.api.shape(type)), type: type)
        let resolved = context.api.resolved(type).unwrapped
        if case .list = resolved {
            result.envelope = conventions.named(conventions.listEnvelope, for: resource)
            result.pagination = conventions.pagination
            result.pagination?.items = nil
        } else if resolved != .scalar(.file) {
            result.envelope = conventions.named(conventions.envelope.one, for: resource)
        }
        result.isRaw =
            switch resolved {
            case .scalar(.file): true
            case .scalar(.data): result.envelope == nil && form["encoding"]?.text != "json"
            case .scalar(.string): result.envelope == nil && conventions.encoding == .raw
            default: false
            }
        return result
    }

    private func applyRecipe(to route: inout Route) {
        guard let node = form["recipe"], let name = reporter.text(node, "a recipe's name"), name != "standard" else {
            return
        }
        let types = [route.body?.type, route.result?.type]
        let recipes: [[String]] = types.map { type in
            guard case .named(let id)? = type.map({ context.api.resolved($0).innermost }) else { return [] }
            return context.api.object(id)?.recipes.map(\.name) ?? []
        }
        route.recipe = name
        route.body?.recipe = recipes[0].contains(name) ? name : nil
        route.result?.recipe = recipes[1].contains(name) ? name : nil
        if !recipes.joined().contains(name), !types.contains(where: { $0.map(context.isUnknown) ?? false }) {
            let names = Set(recipes.joined()).sorted()
            reporter.unknown(
                "recipe", name, context: " for what this route sends or returns", among: names, at: node.location)
        }
    }

    private func readExample(into route: inout Route) {
        guard let node = form["example"] else { return }
        guard let result = route.result else {
            reporter.missing("an 'example' needs the route to have 'returns'", in: form, at: node.location)
            return
        }
        let reader = ValueReader(context: context, subject: "the example of \(name.quoted)")
        // Values are checked by the recipe `standard`, which says nothing of another recipe's form.
        let type: TypeReference = result.isRaw ? .scalar(.string) : result.isStream ? .list(result.type) : result.type
        route.example = result.usesRecipe ? node.json : reader.value(node, as: type)
    }
}
