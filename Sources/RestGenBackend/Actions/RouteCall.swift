import Foundation
import RestGenRuntime
import RestGenWire

/// One request to a route that has been found, with its placeholders read.
struct RouteCall {
    let request: MockRequest
    let prepared: PreparedRoute
    let query: FormData
    /// The base path, if the request had it.
    let prefix: String
    private(set) var scope: Scope = [:]
    private(set) var key: String?
    private(set) var parentKey: String?

    /// A placeholder of the wrong type names nothing, so it is a 404. A bad query parameter is a 400.
    init(_ request: MockRequest, match: Router.Match, catalog: Catalog) throws {
        self.request = request
        prepared = catalog.routes[match.route]
        query = request.form
        prefix = match.prefix
        for placeholder in route.placeholders {
            let given = match.values[placeholder.name] ?? ""
            guard let text = Self.usualSpelling(of: given, as: placeholder.shape, catalog) else {
                throw Refusal(status: 404, message: "'\(given)' is not a valid \(placeholder.name)")
            }
            switch placeholder.role {
            case .scope: scope[placeholder.name] = text
            case .key: key = text
            case .parentKey: parentKey = text
            case .other: break
            }
        }
        try checkQuery(catalog)
    }

    var route: Blueprint.Route { prepared.route }
    var table: Table? { prepared.table }

    /// Whether the result is the route's own resource, or a list of it.
    func returns(list: Bool) -> Bool {
        guard let table, let shape = route.result?.shape.unwrapped, route.result?.isStream == false else {
            return false
        }
        return shape == (list ? .list(.named(table.resource.type)) : .named(table.resource.type))
    }

    /// The names in the query that belong to the route's `query`, once each and without a last `[]`.
    var ownParameters: [String] {
        guard !route.query.isEmpty else { return [] }
        var seen: Set<String> = []
        return query.fields.map(\.name)
            .filter { name in route.query.contains { name == $0.name || name.hasPrefix($0.name + "[") } }
            .map { $0.hasSuffix("[]") ? String($0.dropLast(2)) : $0 }.filter { seen.insert($0).inserted }
    }

    /// Nil if the text is no value of the shape.
    private static func usualSpelling(of text: String, as shape: Shape, _ catalog: Catalog) -> String? {
        switch shape {
        case .scalar(.string): return text
        case .scalar(.int), .scalar(.int64):
            if let first = text.utf8.first, first &- UInt8(ascii: "1") < 9, Int64(text) != nil { return text }
        case .list(let item):
            let items = text.split(separator: ",").map { usualSpelling(of: String($0), as: item, catalog) }
            return items.contains(nil) ? nil : text
        default: break
        }
        let wire = try? catalog.accepted(.string(text), as: shape, isText: true)
        return wire.flatMap(shape.plain).map { $0.string ?? $0.description }
    }

    private func checkQuery(_ catalog: Catalog) throws {
        guard !route.query.isEmpty else { return }
        let tree = try query.tree()
        // These have no name of their own on the wire.
        for parameter in route.query where parameter.style != .flat && parameter.style != .bare {
            let texts = query.texts(parameter.name).map(JSONValue.string)
            let written: JSONValue? = texts.isEmpty ? tree[parameter.name] : texts.count == 1 ? texts[0] : .array(texts)
            let value = try written.map { try parameter.style.value(of: $0, named: parameter.name) }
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
            return try catalog.accepted(value, as: shape, isText: true)
        } catch let invalid as Invalid {
            throw Refusal(status: 400, message: "in the query parameter '\(name)', \(invalid)")
        }
    }
}
