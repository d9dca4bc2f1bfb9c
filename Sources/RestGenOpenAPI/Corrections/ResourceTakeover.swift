import RestGenSchema

/// Makes room for a resource that a schema declares and its document lacks: the resource takes the fields of the type
/// of its name, and its actions take the place of the routes at their paths.
struct ResourceTakeover {
    /// What a route keeps when it becomes an action, whose own address, body and reply then count.
    private static let keptKeys: [String] = [
        "doc", "deprecated", "auth", "error", "headers", "query", "baseURL", "status",
    ]

    private let name: String
    private let resource: Node
    private let key: String
    /// The action at each method and shape of a path.
    private var actions: [String: String] = [:]
    /// The parameters that the resource's own keys supply to its list.
    private var supplied: [String]

    init(_ entry: Node.Entry, api: Node?) {
        (name, resource, key) = (entry.key, entry.value, entry.value["key"]?.text ?? "id")
        let plural = key == "none" ? name : Inflector.plural(name)
        let path = Self.shape(
            of: resource["path"]?.text ?? "/" + Words.split(plural).joined(separator: "_").lowercased())
        let member = key == "none" ? path : path + "/{}"
        let update = (resource["update"] ?? api?["update"])?.text ?? "PATCH"
        let addresses = [
            "list": "GET " + path, "create": "POST " + path, "get": "GET " + member, "update": "\(update) \(member)",
            "delete": "DELETE " + member, "replace": "PUT " + member, "exists": "HEAD " + member,
        ]
        let usual = key == "none" ? ["get", "update"] : ["list", "get", "create", "update", "delete"]
        let routes = resource["routes"]?.entries?.map(\.key) ?? []
        for action in (resource["actions"].map { ($0.items ?? [$0]).compactMap(\.text) } ?? usual) + routes {
            let own = resource["routes"]?[action]?.longForm("route")["route"]?.text.map(Self.address)
            if let address = addresses[action] { actions[own ?? address] = action }
        }
        let pagination = resource["pagination"].map { $0.entries?.map(\.value) ?? [$0] } ?? []
        let named = [resource["filters"], resource["query"]].flatMap { (node: Node?) -> [String] in
            if let entries = node?.entries { return entries.map(\.key) }
            return node?.items?.compactMap(\.text) ?? []
        }
        supplied =
            named
            + pagination.compactMap(\.text).flatMap { ["link": ["page"], "offset": ["offset", "limit"]][$0] ?? [$0] }
        if resource["sort"] != nil { supplied.append(resource["sortParam"]?.text ?? "sort") }
    }

    func apply(to document: Node) -> Node {
        var overrides: [(String, Node?)] = []
        /// The owner without the routes that become actions. `outer` has the conventions that they inherit from it.
        func release(from owner: Node, outer: Node?) -> Node {
            guard let routes = owner["routes"]?.entries else { return owner }
            let rest = routes.filter { entry in
                let route = entry.value.longForm("route")
                guard let action = route["route"]?.text.flatMap({ actions[Self.address($0)] }) else { return true }
                if !overrides.contains(where: { $0.0 == action }) {
                    overrides.append((action, override(route, under: outer)))
                }
                return false
            }
            return owner.setting([("routes", rest.isEmpty ? nil : Node(.mapping(rest), at: owner.location))])
        }
        var result = release(from: document, outer: nil)
        for section in ["groups", "resources"] {
            let owners = (result[section]?.entries ?? []).map { ($0.key, release(from: $0.value, outer: $0.value)) }
            let kept = owners.filter { section == "resources" || $0.1["routes"] != nil }
            result = result.setting([(section, .section(kept.map { ($0, $1) }, at: document.location))])
        }
        var model = document["types"]?[name].flatMap { $0["fields"] == nil ? nil : $0 }
        if model != nil { result = result.setting([("types", document["types"]?.without(name))]) }
        // A record that a path addresses has its key, whatever the document says.
        if let field = model?["fields"]?[key], let type = field.longForm("type")["type"]?.text, type.hasSuffix("?") {
            let required = field.setting([
                ("type", .text(String(type.dropLast()), at: field.location)), ("sendsNull", nil),
            ])
            let fields = model?["fields"]?.entries?.map { ($0.key, $0.key == key ? required : $0.value) } ?? []
            model = model?.setting([("fields", .map(fields.map { ($0, $1) }, at: field.location))])
        }
        let base = (model ?? .map([], at: resource.location)).setting([
            ("routes", .section(overrides, at: resource.location))
        ])
        let resources = (result["resources"] ?? .map([], at: resource.location)).setting([(name, base)])
        return result.setting([("resources", resources)])
    }

    private func override(_ route: Node, under outer: Node?) -> Node? {
        let keys: [(String, Node?)] = Self.keptKeys.map { key in
            guard key == "headers" else {
                return (
                    key,
                    key == "query" ? route[key]?.without(supplied) : route[key] ?? (key == "doc" ? nil : outer?[key])
                )
            }
            let headers = (outer?[key]?.entries ?? []) + (route[key]?.entries ?? [])
            return (key, .section(headers.map { ($0.key, $0.value) }, at: route.location))
        }
        // The path is sent as the document writes it.
        let suffix = ["/", ".json"].first { route["route"]?.text?.hasSuffix($0) == true && resource["suffix"] == nil }
        return .section(keys + [("suffix", suffix.map { .text($0, at: route.location) })], at: route.location)
    }

    private static func address(_ route: String) -> String {
        let words = route.split(separator: " ")
        return "\(words.first?.uppercased() ?? "") \(shape(of: String(words.last ?? "")))"
    }

    /// Without the names of placeholders, a last slash or `.json`.
    private static func shape(of path: String) -> String {
        let segments = (path.hasSuffix(".json") ? path.dropLast(5) : path[...]).split(separator: "/")
        return segments.map { $0.hasPrefix(":") ? "/{}" : "/" + OperationAddress.shape(of: String($0)) }.joined()
    }
}
