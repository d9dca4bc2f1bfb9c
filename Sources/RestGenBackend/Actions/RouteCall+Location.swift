import RestGenRuntime
import RestGenWire

extension RouteCall {
    /// The URL of a record that this call has made.
    func location(of record: JSONValue, in table: Table) -> String {
        let key = table.key.flatMap { record[$0.path] }.map { $0.string ?? $0.description } ?? ""
        let template = table.recordPath ?? table.resource.path
        let path = template.parts.map { part in
            switch part {
            case .literal(let text): text
            case .placeholder(let name):
                PercentEncoding.escape(
                    table.scopeNames.contains(name) ? scope[name] ?? "" : key,
                    keeping: template.spans[name] == nil ? "" : "/")
            }
        }
        return request.origin + prefix + path.joined()
            + (table.recordPath == nil && table.key != nil ? "/" + PercentEncoding.escape(key) : "")
    }
}
