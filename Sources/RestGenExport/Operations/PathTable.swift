import RestGenJSON
import RestGenSchema

/// A document's `paths`, in the order in which routes first use them.
struct PathTable {
    private var items: JSONObject = [:]
    private var spellings: [[PathTemplate.Part]: PathTemplate] = [:]
    private var holders: [PathTemplate: [Route.Method: String]] = [:]

    var json: JSONValue { .object(items) }

    /// OpenAPI forbids paths that differ only in the names of their placeholders, so the first one's names hold.
    mutating func spelling(of path: PathTemplate) -> PathTemplate {
        let path = PathTemplate(path.parts)
        let outline = path.outline
        let spelling = spellings[outline] ?? path
        spellings[outline] = spelling
        return spelling
    }

    /// The name of the route that is there already.
    func holder(of method: Route.Method, at path: PathTemplate) -> String? { holders[path]?[method] }

    mutating func add(_ operation: JSONValue, named name: String, for method: Route.Method, at path: PathTemplate) {
        holders[path, default: [:]][method] = name
        let item: JSONValue = items[path.description] ?? [:]
        if method != .query, Route.Method.standard.contains(method) {
            items[path.description] = item.adding([method.rawValue.lowercased(): operation])
        } else {
            // OpenAPI 3.1 has a key for no other method, and names this extension for them.
            let key = "x-oai-additionalOperations"
            items[path.description] = item.adding([key: (item[key] ?? [:]).adding([method.rawValue: operation])])
        }
    }
}
