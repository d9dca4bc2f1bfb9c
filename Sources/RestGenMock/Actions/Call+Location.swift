import RestGenBlueprint
import RestGenRuntime

extension Call {
    /// The URL of a record that this call has made.
    func location(of record: JSONValue, in table: Table, catalog: Catalog) -> String {
        let key =
            table.key.flatMap { record[$0.path] }.map { PercentEncoding.escape($0.string ?? $0.description) } ?? ""
        let route = catalog.blueprint.routes.first {
            $0.resource == table.index && $0.placeholders.contains { $0.role == .key } && $0.kind != .custom
        }
        let path = (route?.path ?? table.resource.path).parts.map { part in
            switch part {
            case .literal(let text): text
            case .placeholder(let name):
                table.scopeNames.contains(name) ? PercentEncoding.escape(scope[name] ?? "") : key
            }
        }
        return root + path.joined() + (route == nil && table.key != nil ? "/" + key : "")
    }
}
