import RestGenRuntime
import RestGenWire

extension RouteCall {
    /// The URL of a record that this call has made.
    func location(of record: JSONValue, in table: Table) -> String {
        let key =
            table.key.flatMap { record[$0.path] }.map { PercentEncoding.escape($0.string ?? $0.description) } ?? ""
        let path = (table.recordPath ?? table.resource.path).parts.map { part in
            switch part {
            case .literal(let text): text
            case .placeholder(let name):
                table.scopeNames.contains(name) ? PercentEncoding.escape(scope[name] ?? "") : key
            }
        }
        return request.origin + prefix + path.joined() + (table.recordPath == nil && table.key != nil ? "/" + key : "")
    }
}
