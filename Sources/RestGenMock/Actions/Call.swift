import Foundation
import RestGenBlueprint
import RestGenRuntime

/// One request to a route that has been found, with its placeholders read.
struct Call {
    let request: MockRequest
    let route: Blueprint.Route
    let table: Table?
    let query: FormData
    /// The origin and base path that the request came by.
    let root: String
    private(set) var scope: Scope = [:]
    private(set) var key: String?
    private(set) var parentKey: String?

    /// A placeholder of the wrong type names nothing, so it is a 404. A bad query parameter is a 400.
    init(_ request: MockRequest, match: Router.Match, catalog: Catalog) throws {
        self.request = request
        route = catalog.blueprint.routes[match.route]
        table = route.resource.map { catalog.tables[$0] }
        query = request.form
        root = request.origin + match.prefix
        for placeholder in route.placeholders {
            let given = match.values[placeholder.name] ?? ""
            let shape = keyShape(of: placeholder.role, catalog) ?? placeholder.shape
            let wire = try? Validator.run(catalog, isText: true) { try $0.check(.string(given), as: shape) }
            guard let value = wire.flatMap(shape.plain) else {
                throw Refusal(status: 404, message: "'\(given)' is not a valid \(placeholder.name)")
            }
            let text = value.string ?? value.description
            switch placeholder.role {
            case .scope: scope[placeholder.name] = text
            case .key: key = text
            case .parentKey: parentKey = text
            case .other: break
            }
        }
        try checkQuery(catalog)
    }

    /// Whether the result is the route's own resource, or a list of it.
    func returns(list: Bool) -> Bool {
        guard let table, let shape = route.result?.shape.unwrapped else { return false }
        return shape == (list ? .list(.named(table.resource.type)) : .named(table.resource.type))
    }

    /// The parameter that carries a credential, if one does.
    var secretParameter: String? {
        if case .query(let name) = route.auth.scheme { name } else { nil }
    }

    /// A key is spelled in a path as it is in a body.
    private func keyShape(of role: Blueprint.Placeholder.Role, _ catalog: Catalog) -> Shape? {
        switch (role, route.kind) {
        case (.key, _): table?.key?.shape
        case (.parentKey, .nestedList(let index)), (.parentKey, .nestedCreate(let index)):
            table.flatMap { catalog.tables[$0.resource.parents[index].resource].key?.shape }
        default: nil
        }
    }

    private func checkQuery(_ catalog: Catalog) throws {
        guard !route.query.isEmpty else { return }
        let tree = try query.tree()
        for parameter in route.query {
            let texts = query.texts(parameter.name)
            let items = parameter.usesCommas ? texts.flatMap { $0.split(separator: ",").map(String.init) } : texts
            let value: JSONValue? =
                texts.isEmpty
                ? tree[parameter.name] : items.count == 1 ? .string(items[0]) : .array(items.map(JSONValue.string))
            // A client leaves an empty list or map out.
            guard let value else {
                switch parameter.shape {
                case .optional, .list, .map: continue
                default: throw Refusal(status: 400, message: "the query parameter '\(parameter.name)' is required")
                }
            }
            _ = try Self.read(value, as: parameter.shape, named: parameter.name, catalog)
        }
    }

    static func read(_ value: JSONValue, as shape: Shape, named name: String, _ catalog: Catalog) throws -> JSONValue {
        do {
            return try Validator.run(catalog, isText: true) { try $0.check(value, as: shape) }
        } catch let invalid as Invalid {
            throw Refusal(status: 400, message: "in the query parameter '\(name)', \(invalid)")
        }
    }
}
