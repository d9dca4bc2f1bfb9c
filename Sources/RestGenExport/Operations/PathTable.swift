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
        items[path.description] = (items[path.description] ?? [:]).adding([method.rawValue.lowercased(): operation])
    }
}
