import RestGenSchema

/// The client's methods for one route: the call itself, and `all` or `save` where they belong with it.
struct MethodEmitter {
    let shape: RouteCase
    let group: RouteGroup
    let names: SwiftNames

    private var route: Route { shape.route }

    var methods: [ClientMethod] {
        var call = method(named: shape.name, doc: route.doc ?? "`\(route.method.rawValue) \(route.path)`")
        if let result = route.result, result.isStream {
            (call.isAsync, call.result) = (false, "RESTStream<\(names.spelling(result.type))>")
            call.body = [sending("\(client).stream(")]
            return [call]
        }
        if let item = Self.pageItem(of: route, names) {
            call.result = "RESTPage<\(item)>"
            call.body = [sending("try await \(client).page(")]
            let isList = route.kind == .action(.list)
            guard isList || route.result?.pagination != nil else { return [call] }
            return [call, all(item)]
        }
        call.result = route.kind == .action(.exists) ? "Bool" : route.result.map { names.spelling($0.type) }
        call.body = route.result.flatMap(rawBody) ?? [body]
        // A route that takes whatever comes may be called for its status alone.
        let takesAnything = route.headers.contains { $0.name == "Accept" && $0.value == "*/*" }
        if route.result != nil, route.method != .get || takesAnything { call.attributes.append("@discardableResult") }
        if case .list(let item)? = route.result?.innerList?.unwrapped { return [call, all(names.spelling(item))] }
        return [call] + (save.map { [$0] } ?? [])
    }

    /// The type of one item, if the route's result is a page.
    static func pageItem(of route: Route, _ names: SwiftNames) -> String? {
        guard let result = route.result, case .list(let item) = names.api.resolved(result.type).unwrapped else {
            return nil
        }
        switch route.kind {
        case .action(.list), .nestedList: return names.spelling(item)
        default: return result.pagination == nil ? nil : names.spelling(item)
        }
    }

    /// `feed`, `listFeed` and `getAllFeed` each give `allFeed`.
    private func all(_ item: String) -> ClientMethod {
        var stem = Words.capitalized(shape.name)
        for word in ["List", "Get", "All"] where Words.split(stem).first == word && stem.hasPrefix(word) {
            stem.removeFirst(word.count)
        }
        var all = method(
            named: route.kind == .action(.list) && shape.name == "list" ? "all" : group.members.claim("all" + stem),
            doc: "Everything that `\(shape.name)` gives. Each page is fetched when it is reached.")
        (all.isAsync, all.result, all.body) = (false, "RESTSequence<\(item)>", [sending("\(client).all(")])
        return all
    }

    private var client: String { shape.arguments.contains { $0.name == "client" } ? "self.client" : "client" }

    private var returnsOwnRecord: Bool { route.resource.map { route.result?.type == .named($0) } ?? false }

    private func rawBody(for result: RouteResult) -> [String]? {
        guard result.isRaw, route.kind != .action(.exists) else { return nil }
        let type = names.api.resolved(result.type).unwrapped
        let head = "try await \(client).\(type == .scalar(.file) ? "file" : type == .scalar(.data) ? "data" : "text")("
        guard result.type.isOptional else { return [sending(head)] }
        var locals = NameScope(reserved: Set(shape.arguments.map(\.name)))
        let reply = locals.claim("reply")
        let isEmpty = type == .scalar(.file) ? ".content.count == 0" : ".isEmpty"
        return [sending("let \(reply) = " + head), "return \(reply + isEmpty) ? nil : \(reply)"]
    }

    private var body: String {
        if route.kind == .action(.exists) { return sending("try await \(client).exists(") }
        guard let result = route.result else { return sending("try await \(client).perform(") }
        switch route.kind {
        case .action(.create), .nestedCreate:
            guard returnsOwnRecord, group.resource?.key != nil else { break }
            return sending("try await \(client).create(", then: fetch(key: "$0").map { ") { \($0) }" })
        case .action(.update), .action(.replace):
            guard returnsOwnRecord, let get = fetch(key: shape.arguments.first { $0.role == .key }?.variable) else {
                break
            }
            return sending("try await \(client).update(", then: ", get: \(get))")
        default: break
        }
        return sending("try await \(client).\(result.type.isOptional ? "optionalValue" : "value")(")
    }

    private func sending(_ head: String, then tail: String? = nil) -> String {
        shape.call(head, tail ?? ")") { fromDraft($0) ?? $0.variable }
    }

    /// The resource's `get`, if a key is all that it needs and the record is what it gives.
    private func fetch(key: String?) -> String? {
        guard let get = group.routes.first(where: { $0.route.kind == .action(.get) }),
            get.route.result?.type == route.result?.type,
            get.arguments.allSatisfy({ $0.role == .scope || $0.defaultValue != nil || ($0.role == .key && key != nil) }
            ),
            key != "$0" || get.arguments.contains(where: { $0.role == .key })
        else { return nil }
        return get.call { $0.role == .scope ? $0.variable : $0.role == .key ? key : nil }
    }

    /// A nested create takes its parent from the draft, where that must name one.
    private func fromDraft(_ argument: RouteCase.Argument) -> String? {
        guard argument.role == .parentKey, case .nestedCreate = route.kind, let model = route.resource,
            route.body?.content == .draft(model),
            let relation = names.api.parent(of: route),
            !relation.isOptional, names.api.object(model)?.field(named: relation.foreignKey)?.isOnDraft == true,
            let draft = shape.arguments.first(where: { !$0.hasLabel })
        else { return nil }
        return "\(draft.variable).\(Identifier.escaped(names.field(relation.foreignKey, of: model)))"
    }

    private func isUnlabelled(_ argument: RouteCase.Argument) -> Bool {
        if case .action = route.kind, argument.role == .key { true } else { !argument.hasLabel }
    }

    private func parameter(_ argument: RouteCase.Argument) -> String {
        "\(isUnlabelled(argument) ? "_ " : "")\(argument.variable): \(argument.type)\(argument.initializer)"
    }

    private func method(named name: String, doc text: String) -> ClientMethod {
        let arguments = shape.arguments.filter { $0.role != .scope && fromDraft($0) == nil }
        var doc = DocComment(text)
        let notes = arguments.compactMap { argument in argument.doc.map { "- Parameter \(argument.name): \($0)" } }
        doc.add(notes.joined(separator: "\n"))
        return ClientMethod(
            name: name, parameters: arguments.map(parameter), body: [], doc: doc,
            attributes: route.deprecation.map { [DocComment.attribute(for: $0)] } ?? [])
    }

    private var save: ClientMethod? {
        guard route.kind == .action(.update), shape.name == "update", let id = route.resource,
            route.body?.content == .patch(id)
        else { return nil }
        var locals = NameScope(reserved: Set(shape.arguments.map(\.name)))
        let (edited, original, model) = (locals.claim("edited"), locals.claim("original"), names.types[id])
        let arguments = shape.arguments.filter { $0.role != .scope }

        var save = method(
            named: "save", doc: "Sends only the fields that differ from `\(original)`, and nothing if none does.")
        save.parameters =
            ["_ \(edited): \(model)", "from \(original): \(model)"]
            + arguments.filter { !isUnlabelled($0) }.map(parameter)
        save.attributes.append("@discardableResult")
        save.result = model
        let head = "try await \(client).save(\(edited), from: \(original)) { "
        save.body = [
            shape.call(head, " }") { $0.role == .key ? "\(original).restKey" : $0.hasLabel ? $0.variable : "$0" }
        ]
        return save
    }
}
