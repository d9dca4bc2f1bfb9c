import RestGenSchema

/// The client's methods that fetch the other side of one relation.
struct LoaderEmitter {
    let relation: Relation
    let name: String
    let group: RouteGroup
    let groups: [TypeID?: RouteGroup]
    let names: SwiftNames

    var methods: [ClientMethod] {
        var locals = NameScope(reserved: Set(group.scope.map(\.name)))
        guard let target = groups[relation.target], let model = group.resource?.model else { return [] }
        let usual = Identifier.lowerCamel(names.api[model].name)
        let isUsable = !ReservedNames.route.contains(usual) && !names.typesWithoutCapitals.contains(usual)
        func record() -> String { Identifier.escaped(locals.claim(isUsable ? usual : "record")) }
        switch relation.loader {
        case .get where relation.kind != .belongsTo: return members(of: record(), &locals)
        case .get(let route): return target.route(named: route).map { [parent(of: record(), by: $0, &locals)] } ?? []
        case .nested(let route): return target.route(named: route).map { children(by: $0, filter: nil, &locals) } ?? []
        case .filter(let route, let field):
            return target.route(named: route).map { children(by: $0, filter: field, &locals) } ?? []
        case nil: return isPolymorphic ? [anyParent(of: record(), &locals)] : []
        }
    }

    /// The context of the enum that a polymorphic parent is loaded as.
    var parentEnum: TemplateValue? {
        guard isPolymorphic else { return nil }
        let cases = zip(caseNames, relation.alternatives).map {
            TemplateValue.string("\($0)(\(names.types[$1.target]))")
        }
        return ["name": .string(enumName), "relation": .string(name), "cases": .list(cases)]
    }

    private var isPolymorphic: Bool {
        !relation.alternatives.isEmpty && relation.alternatives.allSatisfy { $0.loader != nil }
    }

    private var enumName: String {
        var scope = NameScope(reserved: ReservedNames.types.union(names.api.types.map { names.types[$0.id] }))
        return scope.claim(Words.capitalized(name), Words.capitalized(name) + "Record")
    }

    private var caseNames: [String] {
        let requests = relation.alternatives.map {
            NameScope.Request(name: names.api[$0.target].name, location: relation.location)
        }
        return names.assign(requests, reserved: ReservedNames.enumCase).map(Identifier.escaped)
    }

    private var modelName: String { group.resource.map { names.types[$0.model] } ?? "" }

    private func property(_ field: String, of record: String) -> String {
        "\(record).\(Identifier.escaped(names.field(field, of: group.resource?.model ?? relation.target)))"
    }

    private func link(_ owner: String) -> String {
        "RESTLink(client, restRoutes, \(StringLiteral.quoted(relation.name)), \(owner))"
    }

    /// The standard routes of another resource, in this client's scope.
    private func routes(of model: TypeID) -> String {
        guard let other = groups[model], let scope = other.resource?.scope, !scope.isEmpty else {
            return names.types[model] + ".restRoutes"
        }
        let values = zip(other.scope, scope).map { ", \($0.name): \(group.held($1.name) ?? "")" }
        return "\(other.clientName)(client: client\(values.joined())).restRoutes"
    }

    private func parent(of record: String, by shape: RouteCase, _ locals: inout NameScope) -> ClientMethod {
        let foreignKey = property(relation.foreignKey, of: record)
        let key = relation.isOptional ? locals.claim("key") : foreignKey
        let type = shape.route.result?.type ?? .named(relation.target)
        let head = relation.isOptional ? "return try await " : "try await "
        let call =
            type.isOptional
            ? shape.call(head + "client.optionalValue(", ")") { $0.role == .key ? key : held($0) }
            : LineWrapping.chain(
                head + link("of: " + record), [".parent(\(key), by: \(routes(of: relation.target)))"], indent: 8)
        return ClientMethod(
            name: name, parameters: ["of \(record): \(modelName)"],
            result: names.spelling(relation.isOptional ? type.madeOptional : type),
            body: (relation.isOptional ? ["guard let \(key) = \(foreignKey) else { return nil }"] : []) + [call],
            doc: DocComment(
                relation.doc
                    ?? "Fetches the record that `\(property(relation.foreignKey, of: "").dropFirst().filter { $0 != "`" })` names."
            ))
    }

    private func anyParent(of record: String, _ locals: inout NameScope) -> ClientMethod {
        let (key, own) = (locals.claim("key"), locals.claim("link"))
        let foreignKey = property(relation.foreignKey, of: record)
        let cases = zip(caseNames, relation.alternatives).map {
            "case \(StringLiteral.quoted($1.word)): return .\($0)(try await \(own).parent(\(key), by: \(routes(of: $1.target))))"
        }
        let start = [
            relation.isOptional ? "guard let \(key) = \(foreignKey) else { return nil }" : "let \(key) = \(foreignKey)",
            "let \(own) = \(link("of: " + record))", "switch \(own).word(of: \(record)) {",
        ]
        return ClientMethod(
            name: name, parameters: ["of \(record): \(modelName)"], result: enumName + (relation.isOptional ? "?" : ""),
            body: start + cases + ["default: throw \(own).unknownType(of: \(record))", "}"],
            doc: DocComment(relation.doc ?? "Fetches the record that this one belongs to, whichever its type."))
    }

    private func members(of record: String, _ locals: inout NameScope) -> [ClientMethod] {
        guard let keyType = names.api.resource(relation.target)?.key?.type else { return [] }
        let (key, owner) = (locals.claim("key"), "of \(record): \(modelName)")
        let join = relation.join.map { "through: " + routes(of: $0.model) }
        func body(_ call: String) -> [String] {
            [LineWrapping.chain("try await " + link("of: " + record), [call], indent: 8)]
        }
        let load = ClientMethod(
            name: name, parameters: [owner], result: "[\(names.types[relation.target])]",
            body: body(
                ".members(\(join ?? property(relation.foreignKey, of: record)), by: \(routes(of: relation.target)))"),
            doc: DocComment(relation.doc ?? "Fetches the members, without any that the server no longer has."))
        let changes = [
            ("addTo", true, "Makes a record a member, unless it is one."),
            ("removeFrom", false, "Ends a record's membership."),
        ]
        return [load]
            + changes.filter { canChange(adding: $0.1) }.map { verb, isMember, doc in
                ClientMethod(
                    name: group.members.claim(verb + Words.capitalized(name)),
                    parameters: ["_ \(key): \(names.spelling(keyType))", owner],
                    result: join == nil ? modelName : nil,
                    body: body(".setMember(\(key), \(isMember)\(join.map { ", " + $0 } ?? ""))"),
                    doc: DocComment(doc), attributes: join == nil ? ["@discardableResult"] : [])
            }
    }

    private func canChange(adding: Bool) -> Bool {
        guard let join = relation.join else {
            return group.resource.flatMap { names.api.object($0.model) }?.field(named: relation.foreignKey)?.isOnPatch
                == true
                && [Action.get, .update].allSatisfy { action in
                    group.routes.contains { $0.route.kind == .action(action) }
                }
        }
        guard names.api.resource(join.model)?.route(for: adding ? .create : .delete) != nil else { return false }
        let needed = names.api.object(join.model)?.fields.filter {
            $0.isOnDraft && !$0.type.isOptional && $0.defaultValue == nil
        }
        return !adding || needed?.allSatisfy { $0.name == join.ownKey || $0.name == join.otherKey } == true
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
        let isPlain = relation.include != nil && takesQuery ? locals.claim("isPlain") : nil
        var setUp = isPlain.map { ["let \($0) = \(query) == \(queryType)()"] } ?? []
        if let filter {
            func assign(_ field: String, _ value: String) -> String {
                "\(query).\(Identifier.escaped(names.field(field, of: relation.target))) = \(value)"
            }
            setUp += ["var \(query) = \(takesQuery ? query : queryType + "()")", assign(filter, key)]
            if let field = relation.typeField, let word = relation.typeWord,
                let type = names.api.object(relation.target)?.field(named: field)?.type
            {
                setUp.append(
                    assign(
                        field,
                        ValueLiteral(names: names).expression(
                            for: .string(word), as: type.unwrapped, at: relation.location)))
            }
        }
        let own = relation.include == nil ? nil : locals.claim("link")
        if let own { setUp.append("let \(own) = \(link("key: " + key))") }
        func call(_ head: String) -> String {
            let tail = own == nil ? ")" : (isPlain.map { ", isPlain: " + $0 } ?? "") + "))"
            return shape.call(head + (own.map { $0 + ".children(" } ?? ""), tail) { argument in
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
