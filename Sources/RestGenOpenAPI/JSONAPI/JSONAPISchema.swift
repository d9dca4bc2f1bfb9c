import RestGenJSON
import RestGenSchema

/// Gives the schema of a flattened `JSONAPIDocument` its style, and its resources their types and relations.
struct JSONAPISchema {
    private let document: JSONAPIDocument
    /// By the name of a model in the schema.
    private var models: [String: JSONAPIDocument.Model] = [:]
    /// By `type`, the resource that relations lead to.
    private var names: [String: String] = [:]
    /// By the name of a request's body in the schema, the `type` that it sends.
    private var requests: [String: String] = [:]

    init(_ document: JSONAPIDocument, resources: [FoundResource], types: TypeTranslator) {
        self.document = document
        let components = types.reader.components.byKey
        for model in document.models {
            guard let name = components[model.key]?.name else { continue }
            (models[name], names[model.type]) = (model, name)
        }
        for copy in resources where copy.isCopy {
            models[copy.name] = types.reader.view(of: copy.model).component.flatMap { models[$0.name] }
        }
        for (key, type) in document.requests {
            if let name = components[key]?.name { requests[name] = type }
        }
    }

    func applied(to schema: Node) -> Node {
        let at = schema.location
        let types = schema["types"]?.entries ?? []
        // A model with no collection of its own is a resource too, so that routes and relations can name it.
        let bare = types.filter { models[$0.key] != nil }.map {
            ($0.key, $0.value.setting([("actions", .list([], at: $0.location))]))
        }
        let all = (schema["resources"]?.entries ?? []).map { ($0.key, $0.value) } + bare
        let present = Set(all.map(\.0))
        let resources: [(String, Node?)] = all.map { name, node in
            let own = models[name].map { resource(node, of: $0, among: present) }
            return (name, withRoutes(own ?? node.setting([("type", .plain("none", at: node.location))])))
        }
        let api = schema["api"]?.setting([
            ("style", .plain("jsonapi", at: at)), ("pagination", .plain("none", at: at)),
        ])
        return withRoutes(
            .map(
                [
                    ("api", api), ("resources", .section(resources, at: at)),
                    ("groups", schema["groups"]?.mapping { withRoutes($1) }), ("routes", schema["routes"]),
                    ("types", .section(types.filter { models[$0.key] == nil }.map { ($0.key, $0.value) }, at: at)),
                ], at: at))
    }

    /// A body that is neither a `Draft` nor a `Patch` must say which type it is of.
    private func withRoutes(_ owner: Node) -> Node {
        owner.mapping { key, routes in
            guard key == "routes" else { return routes }
            return routes.mapping { _, route in
                let name = route["body"]?.text?.replacing("list<", with: "").prefix { $0 != "?" && $0 != ">" }
                guard let type = name.flatMap({ requests[String($0)] }) else { return route }
                return route.setting([("type", .text(type, at: route.location))])
            }
        }
    }

    private func resource(_ node: Node, of model: JSONAPIDocument.Model, among present: Set<String>)
        -> Node
    {
        let at = node.location
        var fields = node["fields"]?.entries ?? []
        var taken = TakenNames(fields.map(\.key))
        var (parents, lists, renamed) = ([(String, Node?)](), [(String, Node?)](), [String: String]())
        for link in model.object?.relationships ?? [] {
            guard let index = fields.firstIndex(where: { $0.key == link.name }), let target = names[link.type],
                present.contains(target), case let words = Words.split(link.name), let last = words.last
            else { continue }
            let stem = OperationNamer.lower(link.isMany ? words.dropLast() + [Inflector.singular(last)] : words)
            // A `belongsTo` finds its field by name.
            var (name, field) = (OperationNamer.lower(words), stem + (link.isMany ? "IDs" : "ID"))
            while taken.contains(field) {
                (name, field) = (name + "Record", name + "Record" + (link.isMany ? "IDs" : "ID"))
            }
            _ = taken.claim(field)
            fields[index].key = field
            fields[index].value = fields[index].value.setting([
                ("from", .text(JSONPath(key: link.name).description, at: at))
            ])
            renamed[link.name] = field
            let relation = Node.map(
                [("resource", .text(target, at: at)), ("keys", link.isMany ? .text(field, at: at) : nil)], at: at)
            if link.isMany { lists.append((name, relation)) } else { parents.append((name, relation)) }
        }
        let head: [(String, Node?)] = [("type", .text(model.type, at: at))]
        let tail: [(String, Node?)] = [
            ("fields", Node(.mapping(fields), at: at)), ("belongsTo", .section(parents, at: at)),
            ("hasMany", .section(lists, at: at)),
        ]
        return listed(
            Node.map(head + (node.entries ?? []).map { ($0.key, $0.value) }, at: at).setting(tail), fields: fields,
            renamed: renamed)
    }

    /// With filters and pages in place of the parameters of the list that stand for them.
    private func listed(_ node: Node, fields: [Node.Entry], renamed: [String: String]) -> Node {
        let at = node.location
        var query = (node["query"]?.entries ?? []).map { ($0.key, Optional($0.value)) }
        func take(_ names: String...) -> Node? {
            guard let index = query.firstIndex(where: { names.contains($0.0) }) else { return nil }
            return .text(query.remove(at: index).0, at: at)
        }
        // A parameter with a field's bare name is no filter of JSON:API.
        for name in node["filters"]?.entries?.map(\.key) ?? node["filters"]?.items?.compactMap(\.text) ?? [] {
            let type = fields.first { $0.key == renamed[name] ?? name }.flatMap { ($0.value["type"] ?? $0.value).text }
            query.append((name, type.map { .text($0.hasSuffix("?") ? $0 : $0 + "?", at: at) }))
        }
        let wireNames = Dictionary(renamed.map { ($1, $0) }) { first, _ in first }
        let filters: [(String, Node?)] = fields.compactMap { field in
            let (name, type) = (wireNames[field.key] ?? field.key, (field.value["type"] ?? field.value).text ?? "json")
            guard let parameter = node["query"]?["filter[\(name)]"], field.value["writeOnly"] == nil,
                !["list<", "map<", "json"].contains(where: type.hasPrefix),
                Self.isPlain(type) || !Self.isPlain((parameter["type"] ?? parameter).text ?? ""),
                take("filter[\(name)]") != nil
            else { return nil }
            // Text may be searched and not compared.
            let isText = wireNames[field.key] == nil && field.key != "id" && type.hasPrefix("string")
            return (field.key, .map([("exact", isText ? .plain("false", at: at) : nil)], at: at))
        }
        var pagination = node["pagination"]
        let styles = [
            ("page", take("page[number]")), ("offset", take("page[offset]")),
            ("cursor", take("page[cursor]", "page[after]")),
        ]
        if pagination == nil, let (style, parameter) = styles.first(where: { $0.1 != nil }) {
            pagination = .map(
                [
                    ("style", .plain(style, at: at)), (style, parameter),
                    ("size", take("page[size]", "page[limit]") ?? .plain("none", at: at)),
                ], at: at)
        }
        return node.setting([
            ("pagination", pagination), ("filters", .section(filters, at: at)), ("query", .section(query, at: at)),
            ("routes", node["routes"]),
        ])
    }

    /// Whether a type is built in. A declared one may be an object, which no list is filtered by.
    private static func isPlain(_ type: String) -> Bool { type.first?.isLowercase == true }
}
