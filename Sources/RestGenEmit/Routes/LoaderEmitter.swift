import RestGenSchema

/// The client's methods that fetch the other side of one relation.
struct LoaderEmitter {
    let relation: Relation
    let name: String
    let group: RouteGroup
    let target: RouteGroup
    let names: SwiftNames

    var methods: [ClientMethod] {
        var locals = NameScope(reserved: Set(group.scope.map(\.name)))
        switch relation.loader {
        case .get(let route): return target.route(named: route).map { [parent(by: $0, &locals)] } ?? []
        case .nested(let route): return target.route(named: route).map { children(by: $0, filter: nil, &locals) } ?? []
        case .filter(let route, let field):
            return target.route(named: route).map { children(by: $0, filter: field, &locals) } ?? []
        case nil: return []
        }
    }

    private func parent(by shape: RouteCase, _ locals: inout NameScope) -> ClientMethod {
        let model = group.resource?.model ?? relation.target
        let usual = Identifier.lowerCamel(names.api[model].name)
        let isUsable = !ReservedNames.route.contains(usual) && !names.typesWithoutCapitals.contains(usual)
        let record = Identifier.escaped(locals.claim(isUsable ? usual : "record"))
        let foreignKey = "\(record).\(Identifier.escaped(names.field(relation.foreignKey, of: model)))"
        let key = relation.isOptional ? locals.claim("key") : foreignKey
        let type = shape.route.result?.type ?? .named(relation.target)
        let head =
            "\(relation.isOptional ? "return " : "")try await client.\(type.isOptional || relation.isOptional ? "optionalValue" : "value")("
        let call = shape.call(head, ")") { $0.role == .key ? key : held($0) }
        return ClientMethod(
            name: name, parameters: ["of \(record): \(names.types[model])"],
            result: names.spelling(relation.isOptional ? type.madeOptional : type),
            body: (relation.isOptional ? ["guard let \(key) = \(foreignKey) else { return nil }"] : []) + [call],
            doc: DocComment(
                relation.doc ?? "Fetches the record that `\(names.field(relation.foreignKey, of: model))` names."))
    }

    private func children(by shape: RouteCase, filter: String?, _ locals: inout NameScope) -> [ClientMethod] {
        guard let item = MethodEmitter.pageItem(of: shape.route, names), let keyType = group.resource?.key?.type else {
            return []
        }
        let (key, query) = (locals.claim("id"), locals.claim("query"))
        let queryType = names.types[relation.target] + ".Query"
        let takesQuery = shape.route.takesListQuery && relation.kind == .hasMany
        let parameters =
            ["of \(key): \(names.spelling(keyType))"] + (takesQuery ? ["_ \(query): \(queryType) = .init()"] : [])
        let setUp =
            filter.map {
                [
                    "var \(query) = \(takesQuery ? query : queryType + "()")",
                    "\(query).\(Identifier.escaped(names.field($0, of: relation.target))) = \(key)",
                ]
            } ?? []
        func call(_ head: String) -> String {
            shape.call(head, ")") { argument in
                if case .listQuery = argument.source { return takesQuery || filter != nil ? query : nil }
                return argument.role == .parentKey ? key : held(argument)
            }
        }
        let doc = DocComment(relation.doc ?? "Fetches what belongs to the record with this key.")
        guard relation.kind == .hasMany else {
            let page = locals.claim("page")
            let body =
                setUp + [call("let \(page): RESTPage<\(item)> = try await client.page("), "return \(page).first"]
            return [ClientMethod(name: name, parameters: parameters, result: item + "?", body: body, doc: doc)]
        }
        let lead = setUp.isEmpty ? "" : "return "
        let page = ClientMethod(
            name: name, parameters: parameters, result: "RESTPage<\(item)>",
            body: setUp + [call(lead + "try await client.page(")], doc: doc)
        guard shape.route.result?.pagination != nil else { return [page] }
        let all = ClientMethod(
            name: group.members.claim("all" + Words.capitalized(name)), parameters: parameters,
            result: "RESTSequence<\(item)>",
            body: setUp + [call(lead + "client.all(")],
            doc: DocComment("Everything that `\(name)` gives. Each page is fetched when it is reached."), isAsync: false
        )
        return [page, all]
    }

    private func held(_ argument: RouteCase.Argument) -> String? {
        if case .path(let parameter) = argument.source { group.held(parameter.name) } else { nil }
    }
}
