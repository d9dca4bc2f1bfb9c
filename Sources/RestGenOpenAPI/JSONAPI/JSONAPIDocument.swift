import RestGenSchema

/// An OpenAPI document of a JSON:API server, rewritten as that of a server whose records are flat.
///
/// The import then finds its resources as it does any others, and `JSONAPISchema` gives them their style.
struct JSONAPIDocument {
    /// The flat records of one `type`.
    struct Model {
        let type: String
        /// Its component's.
        let key: String
        /// Nil if only linkage names the type.
        let object: ResourceObject?
        let id: Node
    }

    private static let mediaType: String = "application/vnd.api+json"

    private(set) var root: Node
    private(set) var models: [Model] = []
    /// By the key of a request's component, the type that it sends.
    private(set) var requests: [String: String] = [:]
    private var positions: [String: Int] = [:]
    private var schemas: [(String, Node?)] = []
    private var keys: TakenNames
    private let references: ReferenceResolver

    /// Nil unless some reply has resource objects, and all references stay inside the file.
    init?(_ root: Node, references: ReferenceResolver) {
        (self.root, self.references) = (root, references)
        let replies = (root["paths"]?.entries ?? []).flatMap { $0.value.entries ?? [] }.flatMap { operation in
            (operation.value["responses"]?.entries ?? []).filter { $0.key.hasPrefix("2") }.compactMap { reply in
                Self.object(in: reply.value, references).map { (isRead: operation.key == "get", object: $0) }
            }
        }
        guard !replies.isEmpty, let paths = root["paths"], let used = Self.components(reachedFrom: [paths], in: root)
        else { return nil }
        keys = TakenNames(root["components"]?["schemas"]?.entries?.map(\.key) ?? [])
        // The read of one record shows the most of it.
        let objects = (replies.filter { $0.isRead && !$0.object.isList } + replies).map(\.object)
        for object in objects { addModel(object.type, object, id: object.id, at: object.location) }
        for link in models.flatMap({ $0.object?.relationships ?? [] }) {
            addModel(link.type, nil, id: link.id, at: link.node.location)
        }
        schemas = models.map { ($0.key, flat($0.object, id: $0.id, isIDRequired: true, at: $0.id.location)) }
        let flattened = paths.mapping { _, item in
            item.mapping { key, value in key == "parameters" ? parameters(value) : operation(value, method: key) }
        }
        self.root = root.setting([("paths", flattened), ("components", components(for: flattened, replacing: used))])
    }

    func model(of type: String) -> Model? { positions[type].map { models[$0] } }

    /// Of a reply or a request body.
    private static func object(in body: Node, _ references: ReferenceResolver) -> ResourceObject? {
        let content = (body["$ref"] == nil ? body["content"] : ResourceObject.View(body, references)["content"])
        return content?.entries?.first { $0.key.hasPrefix(mediaType) }?.value["schema"].flatMap {
            ResourceObject(inDocument: $0, references)
        }
    }

    private mutating func addModel(_ type: String, _ object: ResourceObject?, id: Node?, at place: SourceLocation) {
        guard positions[type] == nil else { return }
        positions[type] = models.count
        let given = ResourceObject.View(id, references)
        let kind = given["type"]?.text == "integer" ? "integer" : "string"
        let format = given["format"].flatMap { ["uuid", "int64"].contains($0.text) ? $0 : nil }
        models.append(
            Model(
                type: type, key: claim(Inflector.singular(Words.upperCamel(Words.split(type)))), object: object,
                id: .map([("type", .text(kind, at: place)), ("format", format)], at: place)))
    }

    /// A component's key, whose prefix is no part of its type's name.
    private mutating func claim(_ name: String) -> String { keys.claim("jsonapi." + name) }

    private func flat(
        _ object: ResourceObject?, id: Node?, isIDRequired: Bool, isPartial: Bool = false, at place: SourceLocation
    ) -> Node {
        let links: [(String, Node?)] = (object?.relationships ?? []).map { link in
            guard let key = model(of: link.type)?.id else { return (link.name, nil) }
            let value =
                link.isMany
                ? Node.map([("type", .text("array", at: place)), ("items", key)], at: place)
                : key.setting([("nullable", .plain(String(link.isNullable), at: place))])
            return (link.name, value.setting((link.node.entries ?? []).map { ($0.key, $0.value) }))
        }
        let properties = [("id", id)] + (object?.attributes ?? []).map { ($0.key, $0.value) } + links
        let names = Set(properties.filter { $0.1 != nil }.map(\.0))
        let required = (isIDRequired ? [Node.text("id", at: place)] : []) + (object?.required ?? [])
        return .map(
            [
                ("type", .text("object", at: place)), ("description", object?.description),
                ("required", isPartial ? nil : .list(required.filter { names.contains($0.text ?? "") }, at: place)),
                ("properties", .map(properties, at: place)),
            ], at: object?.location ?? place)
    }

    private mutating func operation(_ node: Node, method: String) -> Node {
        guard let responses = node["responses"] else { return node }
        var body = node["requestBody"]
        if let written = body, let sent = Self.object(in: written, references), let model = model(of: sent.type) {
            let verb = method == "post" ? "Request" : method == "put" ? "Replacement" : "Changes"
            let key = claim(model.key.dropFirst("jsonapi.".count) + verb)
            // An update's id is that of its path.
            let id = method == "post" && sent.id != nil ? model.id : nil
            schemas.append(
                (
                    key,
                    flat(sent, id: id, isIDRequired: sent.isIDRequired, isPartial: method == "patch", at: sent.location)
                ))
            requests[key] = sent.type
            body = holding(key, sent, in: written)
        }
        let replies = responses.mapping { status, reply in
            guard status.hasPrefix("2"), let object = Self.object(in: reply, references),
                let model = model(of: object.type)
            else { return reply }
            return holding(model.key, object, in: reply)
        }
        return node.setting([
            ("requestBody", body), ("responses", replies), ("parameters", node["parameters"].map(parameters)),
        ])
    }

    /// A reply or a request body, with a component in place of its document.
    private func holding(_ key: String, _ object: ResourceObject, in body: Node) -> Node {
        let (place, whole) = (object.location, ResourceObject.View(body, references))
        var schema = Node.map([("$ref", .text("#/components/schemas/" + key, at: place))], at: place)
        if object.isList { schema = .map([("type", .text("array", at: place)), ("items", schema)], at: place) }
        let content = Node.map([("application/json", .map([("schema", schema)], at: place))], at: place)
        return .map(
            ["description", "required", "headers"].map { ($0, whole[$0]) } + [("content", content)], at: body.location)
    }

    /// Without `include`, which relations stand for, and `fields`, which would leave out what a model needs.
    private func parameters(_ list: Node) -> Node {
        let kept = list.items?.filter {
            let parameter = ResourceObject.View($0, references)
            let name = parameter["name"]?.text?.prefix { $0 != "[" }
            return parameter["in"]?.text != "query" || parameter["required"]?.flag == true
                || name != "include" && name != "fields"
        }
        return kept.map { .list($0, at: list.location) } ?? list
    }

    /// With the flat schemas, and without what only the documents that they replace have used.
    private func components(for paths: Node, replacing used: Set<String>) -> Node {
        let old = root["components"] ?? .map([], at: root.location)
        let own = (old["schemas"]?.entries ?? []).map { ($0.key, Optional($0.value)) }
        let all = old.setting([("schemas", .map(own + schemas, at: old.location))])
        let others = (old.entries ?? []).flatMap { section in
            (section.value.entries ?? []).filter { !used.contains(section.key + "/" + $0.key) }.map(\.value)
        }
        let starts = [paths] + others + schemas.compactMap(\.1)
        let unused = used.subtracting(Self.components(reachedFrom: starts, in: root) ?? used)
        return all.mapping { section, members in
            members.entries.map {
                Node(.mapping($0.filter { !unused.contains(section + "/" + $0.key) }), at: members.location)
            } ?? members
        }
    }

    /// Each as `section/name`. Nil if a reference leads anywhere but to a component.
    private static func components(reachedFrom starts: [Node], in root: Node) -> Set<String>? {
        let prefix = "#/components/"
        let named = (root["components"]?.entries ?? []).flatMap { section in
            (section.value.entries ?? []).map { (section.key + "/" + $0.key, $0.value) }
        }
        let components = Dictionary(named) { first, _ in first }
        var (pending, seen, found) = (starts, Set<ObjectIdentifier>(), Set<String>())
        while let node = pending.popLast() {
            guard seen.insert(ObjectIdentifier(node)).inserted else { continue }
            if node["$ref"]?.text?.hasPrefix(prefix) == false { return nil }
            pending += node.items ?? node.entries?.map(\.value) ?? []
            guard let text = node.text, text.hasPrefix(prefix) else { continue }
            let name = Reference(text).steps.dropFirst().prefix(2).joined(separator: "/")
            if let component = components[name], found.insert(name).inserted { pending.append(component) }
        }
        return found
    }
}

extension Node {
    /// A map with each value replaced. Any other node stays as it is.
    func mapping(_ change: (String, Node) -> Node) -> Node {
        guard var entries else { return self }
        for index in entries.indices { entries[index].value = change(entries[index].key, entries[index].value) }
        return Node(.mapping(entries), at: location)
    }
}
