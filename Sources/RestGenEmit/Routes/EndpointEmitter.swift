import RestGenJSON
import RestGenSchema

/// The context of one route enum: its cases, and the endpoint that each stands for.
struct EndpointEmitter {
    private let names: SwiftNames
    private let transformers: TransformerNames
    /// A schema that says nothing of credentials leaves it to the client whether any are sent.
    private let mentionsAuth: Bool
    private let styledTypes: TypeSearch = TypeSearch()
    /// The wire keys of the secret fields of every type, under every recipe.
    private let secretKeys: Set<String>
    private let secretHolders: TypeSearch = TypeSearch()

    init(names: SwiftNames, transformers: TransformerNames) {
        self.names = names
        self.transformers = transformers
        let paths = names.api.types.compactMap { names.api.object($0.id) }.flatMap { object in
            object.fields.indices.filter { object.fields[$0].isSecret }.flatMap { index in
                [object.fields[index].path] + object.recipes.compactMap { $0.mappings[index].path }
            }
        }
        secretKeys = Set(
            paths.compactMap { path in
                path.steps.reversed().lazy.compactMap { if case .key(let key) = $0 { key } else { nil } }.first
            })
        mentionsAuth = names.api.auth != nil || names.api.allRoutes.contains { $0.auth != .none }
    }

    func context(of group: RouteGroup) -> TemplateValue {
        let conventions = group.routes.map { self.conventions(of: $0.route) }
        let shared = (conventions.first ?? []).filter { call in conventions.allSatisfy { $0.contains(call) } }
        let auths = group.routes.map { auth(of: $0.route) }
        let counts = Dictionary(auths.map { ($0, 1) }, uniquingKeysWith: +)
        // No call takes an endpoint back to saying nothing, so where one route says nothing the base does too.
        let usualAuth = counts[nil] == nil ? auths.first { counts[$0] == counts.values.max() } ?? nil : nil
        let model = group.resource.map { ".model(\(names.types[$0.model]).self)" }
        let cases = group.routes.indices.map { index -> TemplateValue in
            let shape = group.routes[index]
            let own =
                conventions[index].filter { !shared.contains($0) }
                + (auths[index] == usualAuth ? [] : [auths[index] ?? ""])
            var doc = DocComment("`\(shape.route.method.rawValue) \(shape.route.path)`")
            doc.add(shape.route.deprecation)
            let calls =
                request(of: shape, group) + reply(of: shape.route) + RecordRoutesEmitter.effects(of: shape, names)
                + RecordWriteEmitter(shape: shape, group: group, names: names).calls + own
                + FormatsEmitter(names: names).calls(for: shape.route)
            return [
                "name": .string(Identifier.escaped(shape.name)), "doc": doc.context,
                "method": .string(shape.route.method.rawValue),
                "path": .string(StringLiteral.quoted(shape.route.path.description)),
                "declaration": .string(shape.declaration), "pattern": .string(shape.pattern),
                "endpoint": .string(LineWrapping.chain(start(of: shape), calls, indent: 12)),
            ]
        }
        let base = [usualAuth, model, names.api.forms == .php ? ".phpForms()" : nil].compactMap { $0 } + shared
        return [
            "name": .string(group.enumName), "cases": .list(cases),
            "base": .string(
                LineWrapping.chain("private static let base: RESTEndpoint = RESTEndpoint()", base, indent: 4)),
        ]
    }

    private func start(of shape: RouteCase) -> String {
        let values =
            [StringLiteral.quoted(shape.route.path.description)]
            + shape.arguments.filter { $0.role != nil }.map { pathValue(of: $0, in: shape.route) }
        let method = shape.route.method
        let hasShorthand = [.get, .head, .post, .put, .patch, .delete].contains(method)
        let head = hasShorthand ? "Self.base.\(method.rawValue.lowercased())(" : "Self.base.request("
        return LineWrapping.list(
            head, (hasShorthand ? [] : [StringLiteral.quoted(method.rawValue)]) + values, ")", indent: 12)
    }

    /// A key is spelled in a path as it is in a body.
    private func pathValue(of argument: RouteCase.Argument, in route: Route) -> String {
        let owner =
            argument.role == .key
            ? route.resource : argument.role == .parentKey ? names.api.parent(of: route)?.target : nil
        guard let owner, let key = names.api.resource(owner)?.key,
            case .path(let parameter) = argument.source, parameter.type == key.type,
            let chain = names.api.object(owner)?.field(named: key.field)?.transform
        else { return argument.variable }
        return "\(transformers.expression(chain)).parameter(\(argument.variable))"
    }

    /// The `styles:` argument of a form or multipart body, if any field in it has a style.
    private func listStyles(in body: RouteBody) -> String {
        guard body.encoding == .form || body.encoding == .multipart else { return "" }
        var pending: [TypeReference] = [body.type]
        var seen: Set<TypeID> = []
        var styles: [String: String] = [:]
        while let type = pending.popLast() {
            guard case .named(let id) = names.api.resolved(type).innermost, seen.insert(id).inserted, holdsStyle(id)
            else { continue }
            for field in names.api.object(id)?.fields ?? [] where !field.isReadOnly {
                pending.append(field.type)
                guard let style = field.style, case .key(let key)? = field.path.steps.last else { continue }
                styles[key] = styles[key] ?? style.rawValue
            }
        }
        let pairs = styles.sorted { $0.key < $1.key }.map { "\(StringLiteral.quoted($0.key)): .\($0.value)" }
        return pairs.isEmpty ? "" : ", styles: [\(pairs.joined(separator: ", "))]"
    }

    private func holdsStyle(_ id: TypeID) -> Bool {
        styledTypes.leadsToMark(from: id) { id in
            let fields = names.api.object(id)?.fields ?? []
            return (fields.contains { $0.style != nil }, fields.map { names.api.resolved($0.type).innermost })
        }
    }

    private func request(of shape: RouteCase, _ group: RouteGroup) -> [String] {
        shape.arguments.flatMap { argument -> [String] in
            switch argument.source {
            case .path:
                return []
            case .query(let parameter):
                let style = parameter.style == .repeat ? "" : ", style: .\(parameter.style.rawValue)"
                return [
                    ".query(\(StringLiteral.quoted(parameter.wireName)), \(value(of: argument, parameter))\(style))"
                ]
            case .header(let parameter):
                let (call, usual): (String, ListStyle) = parameter.isCookie ? ("cookie", .repeat) : ("header", .comma)
                let style = parameter.style == usual ? "" : ", style: .\(parameter.style.rawValue)"
                return [
                    ".\(call)(\(StringLiteral.quoted(parameter.wireName)), \(value(of: argument, parameter))\(style))"
                ]
            case .body(let body):
                let isDjangos = names.api.forms == .django && (body.encoding == .form || body.encoding == .multipart)
                // A format makes XML of the JSON.
                let call = body.encoding == .xml ? "json" : body.encoding.rawValue
                return [".\(call)(\(argument.variable)\(listStyles(in: body)))"]
                    + (isDjangos ? [".djangoForms()"] : []) + body.formParts.map(Self.call)
                    + Self.call("envelope(", body.envelope)
            case .listQuery:
                let include = group.resource.flatMap(QueryEmitter.includeName).map {
                    [".including(\(argument.variable).\($0))"]
                }
                return listQuery(group.resource?.listQuery, named: argument.variable) + (include ?? [])
            case .include:
                return [".including(\(argument.variable))"]
            }
        }
    }

    private static func call(for part: Blueprint.FormPart) -> String {
        let arguments: [String?] = [
            StringLiteral.quoted(part.name), part.style.map { "style: .\($0.rawValue)" },
            part.contentType.map { "contentType: \(StringLiteral.quoted($0))" },
            part.omitsEmpty ? "omitsEmpty: true" : nil,
        ]
        return ".part(\(arguments.compactMap { $0 }.joined(separator: ", ")))"
    }

    private func value(of argument: RouteCase.Argument, _ parameter: Parameter) -> String {
        transformers.expression(for: parameter).map { "\($0).parameter(\(argument.variable))" } ?? argument.variable
    }

    private func listQuery(_ query: ListQuery?, named variable: String) -> [String] {
        let styles = (query?.parameters ?? []).filter { $0.style != .repeat }
            .map { "\(StringLiteral.quoted($0.wireName)): .\($0.style.rawValue)" }
        var calls = [
            ".queryFields(\(variable)\(styles.isEmpty ? "" : ", styles: [\(styles.joined(separator: ", "))]"))"
        ]
        if let sort = query?.sort, let direction = sort.directionParameter {
            calls.append(
                ".sort(\(StringLiteral.quoted(sort.parameter)), direction: \(StringLiteral.quoted(direction)))")
        }
        return calls
    }

    private func reply(of route: Route) -> [String] {
        var calls = Self.call("reply(at: ", route.result?.envelope)
        let list = MethodEmitter.pageItem(of: route, names) == nil ? route.result?.innerList : route.result?.type
        if list?.isOptional == true { calls.append(".optionalList()") }
        if let pagination = route.result?.pagination { calls.append(Self.call(for: pagination)) }
        return calls + streamFlag(of: route) + recipes(of: route)
    }

    private func streamFlag(of route: Route) -> [String] {
        if let name = route.result?.flagParameter { return [".query(\(StringLiteral.quoted(name)), true)"] }
        guard let field = route.result?.flagField, let body = route.body,
            case .named(let id) = names.api.resolved(body.type)
        else { return [] }
        return [".setting(\\\(names.types[id]).\(Identifier.escaped(names.field(field, of: id))), to: true)"]
    }

    private static func call(for pagination: Pagination) -> String {
        let style =
            pagination.style == .link
            ? ".link" : ".\(pagination.style.rawValue)(\(StringLiteral.quoted(pagination.parameter)))"
        var parts: [String?] = [
            style, pagination.isInBody ? "inBody: true" : nil, pagination.first.map { "first: \($0)" },
            pagination.probesFirst ? "probesFirst: true" : nil,
        ]
        let sources = [pagination.next, pagination.more, pagination.last, pagination.pages, pagination.total]
        for (label, source) in zip(["next", "more", "last", "pages", "total"], sources) {
            switch source {
            case .body(let path): parts.append("\(label): .body(\(StringLiteral.quoted(path)))")
            case .header(let name): parts.append("\(label): .header(\(StringLiteral.quoted(name)))")
            case nil: break
            }
        }
        parts.append(pagination.items.map { "items: \(StringLiteral.quoted($0))" })
        return ".paginated(\(parts.compactMap { $0 }.joined(separator: ", ")))"
    }

    private func recipes(of route: Route) -> [String] {
        var models: [TypeReference] = []
        if let body = route.body, body.usesRecipe { models.append(names.api.resolved(body.type).innermost) }
        if let result = route.result, result.usesRecipe, !models.contains(names.api.resolved(result.type).innermost) {
            models.append(names.api.resolved(result.type).innermost)
        }
        return models.compactMap { model in
            guard case .named(let id) = model else { return nil }
            return Self.recipe(of: route, for: id, names).map { ".recipe(\($0))" }
        }
    }

    /// The route's recipe as an expression, if the model has one of that name.
    private static func recipe(of route: Route, for model: TypeID, _ names: SwiftNames) -> String? {
        names.api.object(model)?.recipes.firstIndex { $0.name == route.recipe }.map {
            "RESTRecipe<\(names.types[model])>.\(Identifier.escaped(names.recipes(of: model)[$0]))"
        }
    }

    /// What routes tend to share, where it differs from a plain endpoint.
    private func conventions(of route: Route) -> [String] {
        var calls = route.headers.map { ".header(\(StringLiteral.quoted($0.name)), \(StringLiteral.quoted($0.value)))" }
        if let type = route.errorType { calls.append(".errorBody(\(names.spelling(type.unwrapped)).self)") }
        let errors = route.fieldErrors
        if errors.path != JSONPath(key: "errors") || errors.item != nil {
            let item = errors.item.map {
                ", field: \(StringLiteral.quoted($0.field)), message: \(StringLiteral.quoted($0.message))"
            }
            calls.append(".fieldErrors(at: \(errors.path.map(StringLiteral.quoted) ?? "nil")\(item ?? ""))")
        }
        if route.validationStatus != 422 { calls.append(".validationStatus(\(route.validationStatus))") }
        if let own = route.baseURL {
            calls.append(
                ".baseURL(\(StringLiteral.quoted(own)), insteadOf: \(names.api.baseURL.map(StringLiteral.quoted) ?? "nil"))"
            )
        }
        if case let secrets = secrets(of: route), !secrets.isEmpty {
            calls.append(".secrets(\(secrets.sorted().map(StringLiteral.quoted).joined(separator: ", ")))")
        }
        let listed = route.takesListQuery ? route.resource.flatMap(names.api.resource)?.listQuery.parameters : nil
        if case let reserved = (route.query + (listed ?? [])).filter(\.allowsReserved), !reserved.isEmpty {
            calls.append(
                ".allowingReserved(\(reserved.map { StringLiteral.quoted($0.wireName) }.joined(separator: ", ")))")
        }
        if let port = route.port { calls.append(".port(\(port))") }
        if let timeout = route.timeout.flatMap({ JSONNumber($0) }) { calls.append(".timeout(\(timeout))") }
        if let policy = route.cachePolicy { calls.append(".cachePolicy(.\(policy.rawValue))") }
        return calls
    }

    private func secrets(of route: Route) -> Set<String> {
        let api = names.api
        let listed = route.takesListQuery ? route.resource.flatMap(api.resource)?.listQuery.parameters : nil
        let parameters = (route.query + route.headerParameters + (listed ?? [])).filter(\.isSecret).map(\.wireName)
        let carriesField =
            !secretKeys.isEmpty
            && [route.body?.type, route.result?.type, route.errorType].contains { type in
                guard case .named(let id)? = type.map(api.resolved)?.innermost else { return false }
                return secretHolders.leadsToMark(from: id) { id in
                    let fields = api.object(id)?.fields ?? []
                    var held = fields.map(\.type) + [api.object(id)?.extra].compactMap { $0 }
                    if case .union(let union) = api[id].definition { held = union.variants.map(\.type) }
                    return (fields.contains(where: \.isSecret), held.map { api.resolved($0).innermost })
                }
            }
        return (carriesField ? secretKeys : []).union(parameters)
    }

    private func auth(of route: Route) -> String? {
        switch route.auth {
        case .none: mentionsAuth || route.declinesAuth ? ".noAuth()" : nil
        case .optional(let scheme): ".optionalAuth(\(Self.spelling(scheme)))"
        case .required(let scheme): ".auth(\(Self.spelling(scheme)))"
        }
    }

    private static func spelling(_ scheme: AuthScheme) -> String {
        switch scheme {
        case .basic: ".basic"
        case .bearer: ".bearer"
        case .query(let name): ".query(\(StringLiteral.quoted(name)))"
        case .cookie(let name): ".cookie(\(StringLiteral.quoted(name)))"
        case .anyOf(let choices): choices.map(spelling).joined(separator: ", ")
        case .header(let name, let prefix):
            ".header(\(StringLiteral.quoted(name))\(prefix.isEmpty ? "" : ", prefix: " + StringLiteral.quoted(prefix)))"
        }
    }

    private static func call(_ head: String, _ path: JSONPath?) -> [String] {
        path.map { [".\(head)\(StringLiteral.quoted($0)))"] } ?? []
    }
}
