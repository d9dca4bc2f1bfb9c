import RestGenCommandLine
import RestGenSchema

struct RoutesCommand: Command {
    let name: String = "routes"
    let summary: String = "Print a schema's routes as a table."
    let discussion: String = "Paths are relative to the base URL. Names and types are spelled as in the schema."
    let operands: [Operand] = [.schema]
    let options: [Option] = [.only]

    func run(_ arguments: Arguments) throws -> ExitStatus {
        guard let api = try LoadedSchema.reporting(arguments).api else { return .failure }
        let rows = api.allRoutes.map { route in
            [
                route.method.rawValue, path(of: route),
                api.fullName(of: route),
                body(of: route, in: api), result(of: route, in: api), auth(of: route),
            ]
        }
        let heading = ["METHOD", "PATH", "ROUTE", "BODY", "RETURNS", "AUTH"]
        try Console.output.write(TextTable(rows: [heading] + rows).description)
        return .success
    }

    /// A key such as `{name=memos/*}` is written out as `memos/{memo}`, as servers list it, below its collection.
    private func path(of route: Route) -> String {
        let text = route.path.description
        guard let key = route.pathParameters.first(where: { $0.role == .key })?.name,
            let span = route.path.spans[key], !span.segments.contains("**")
        else { return text }
        let words: [String] = zip([key] + span.segments, span.segments).map { before, word in
            word == "*" ? "{\(Inflector.singular(before))}" : word
        }
        return text.replacing("{\(span.placeholder(named: key))}", with: words.joined(separator: "/"))
    }

    private func body(of route: Route, in api: API) -> String {
        switch route.body?.content {
        case nil: "-"
        case .draft(let model): api[model].name + ".Draft"
        case .patch(let model): api[model].name + ".Patch"
        case .value(let type): api.spelling(of: type)
        }
    }

    private func result(of route: Route, in api: API) -> String {
        guard let result = route.result else { return "-" }
        let type = api.spelling(of: result.type)
        return result.isStream ? "stream<\(type)>" : type + (result.pagination == nil ? "" : ", paged")
    }

    private func auth(of route: Route) -> String {
        guard let kind = route.auth.scheme.map(Self.phrase) else { return "-" }
        if case .optional = route.auth { return kind + ", optional" }
        return kind
    }

    private static func phrase(for scheme: AuthScheme) -> String {
        switch scheme {
        case .basic: "basic"
        case .bearer: "bearer"
        case .header(let name, _): "header \(name)"
        case .query(let name): "query \(name)"
        case .cookie(let name): "cookie \(name)"
        case .anyOf(let choices): choices.map(phrase).joined(separator: " or ")
        }
    }
}
