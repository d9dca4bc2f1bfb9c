import RestGenSchema

/// A route as a case of its enum: the case's name, and the values that it holds.
final class RouteCase {
    struct Argument {
        enum Source {
            case path(PathParameter)
            case query(Parameter)
            case header(Parameter)
            case listQuery
            case include
            case body(RouteBody)
        }

        /// Not escaped.
        let name: String
        let type: String
        let source: Source
        var defaultValue: String?
        var doc: String?

        var variable: String { Identifier.escaped(name) }

        var role: Blueprint.Placeholder.Role? {
            if case .path(let parameter) = source { parameter.role } else { nil }
        }

        /// A body and a `Query` speak for themselves.
        var hasLabel: Bool {
            switch source {
            case .body, .listQuery: false
            default: true
            }
        }

        var initializer: String { defaultValue.map { " = " + $0 } ?? "" }
    }

    let route: Route
    /// The name of the route's enum.
    let owner: String
    /// Not escaped.
    let name: String
    private(set) var arguments: [Argument] = []

    /// `scope` has the identifier of each placeholder that the resource's client holds.
    init(_ route: Route, owner: String, name: String, scope: [String: String], names: SwiftNames) {
        (self.route, self.owner, self.name) = (route, owner, name)
        let own = route.pathParameters.filter { $0.role != .scope }
        let parameters = route.query + route.headerParameters
        let requests =
            own.map { NameScope.Request(name: $0.name, override: $0.swiftName, location: $0.location) }
            + parameters.map { NameScope.Request(name: $0.name, override: $0.swiftName, location: $0.location) }
        let identifiers = names.assign(requests, reserved: ReservedNames.anyMember, taken: Array(scope.values))
        var remaining = identifiers[...]
        for parameter in route.pathParameters {
            let name = (parameter.role == .scope ? scope[parameter.name] : remaining.popFirst()) ?? parameter.name
            arguments.append(
                Argument(name: name, type: names.spelling(parameter.type), source: .path(parameter), doc: parameter.doc)
            )
        }
        var locals = NameScope(reserved: Set(identifiers + scope.values))
        if let body = route.body { arguments.append(Self.argument(for: body, names: names, locals: &locals)) }
        if route.takesListQuery, let model = route.resource {
            let type = names.types[model] + ".Query"
            arguments.append(
                Argument(name: locals.claim("query"), type: type, source: .listQuery, defaultValue: ".init()"))
        }
        if route.takesInclude, let model = route.resource {
            let type = "[\(names.types[model]).Include]"
            arguments.append(Argument(name: locals.claim("include"), type: type, source: .include, defaultValue: "[]"))
        }
        for (index, (parameter, name)) in zip(parameters, remaining).enumerated() {
            let fallback = parameter.defaultValue.map {
                ValueLiteral(names: names).expression(for: $0, as: parameter.type, at: parameter.location)
            }
            let warning = parameter.deprecation.map { "Deprecated." + ($0.message.map { " " + $0 } ?? "") }
            let doc = [warning, parameter.doc].compactMap { $0 }.joined(separator: " ")
            arguments.append(
                Argument(
                    name: name, type: names.spelling(parameter.type),
                    source: index < route.query.count ? .query(parameter) : .header(parameter),
                    defaultValue: fallback ?? (parameter.type.isOptional ? "nil" : nil), doc: doc.isEmpty ? nil : doc))
        }
    }

    var declaration: String {
        let values = arguments.map { ($0.hasLabel ? $0.variable + ": " : "") + $0.type + $0.initializer }
        return Self.applying("case " + Identifier.escaped(name), to: values, "", indent: 4)
    }

    var pattern: String {
        Self.applying("case ." + Identifier.escaped(name), to: arguments.map { "let " + $0.variable }, ":", indent: 8)
    }

    /// The expression that makes this case, between `head` and `tail`. An argument for which `value` is nil is left
    /// to its default.
    func call(_ head: String = "", _ tail: String = "", value: (Argument) -> String? = { $0.variable }) -> String {
        let values = arguments.compactMap { argument in
            value(argument).map { (argument.hasLabel ? argument.name + ": " : "") + $0 }
        }
        let start = "\(head)\(owner).\(Identifier.escaped(name))"
        return arguments.isEmpty ? start + tail : LineWrapping.list(start + "(", values, ")" + tail, indent: 8)
    }

    private static func applying(_ head: String, to values: [String], _ tail: String, indent: Int) -> String {
        values.isEmpty ? head + tail : LineWrapping.list(head + "(", values, ")" + tail, indent: indent)
    }

    private static func argument(for body: RouteBody, names: SwiftNames, locals: inout NameScope) -> Argument {
        switch body.content {
        case .draft(let model):
            Argument(name: locals.claim("draft"), type: names.types[model] + ".Draft", source: .body(body))
        case .patch(let model):
            Argument(name: locals.claim("patch"), type: names.types[model] + ".Patch", source: .body(body))
        case .value(let type):
            Argument(
                name: locals.claim("body"), type: names.spelling(type), source: .body(body),
                defaultValue: type.isOptional ? "nil" : nil)
        }
    }
}
