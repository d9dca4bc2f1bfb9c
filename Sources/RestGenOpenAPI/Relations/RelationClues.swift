import RestGenSchema

/// What a document's operations say of relations, by the names of resources. A schema's nodes do not show it.
struct RelationClues: Hashable, Sendable {
    /// A list of the child's records under one record of `parent`.
    struct Nesting: Hashable, Sendable {
        let parent: String
        let placeholder: String
        let path: String
    }

    /// By the child.
    private(set) var nestings: [String: [Nesting]] = [:]
    /// By the child and its field, the resources whose `get` a link gives that field to.
    private(set) var links: [String: [String: Set<String>]] = [:]

    init() {}

    init(_ resources: [(name: String, found: FoundResource)], operations: [DocumentOperation], shapes: SchemaInspector)
    {
        let keyed = resources.filter { $0.found.key != nil }
        let parents = Dictionary(grouping: keyed) { $0.found.collection.segments + ["{}"] }
        let children = Dictionary(grouping: keyed) { "\(shapes.identity($0.found.model)) \($0.found.collection.noun)" }
        for operation in operations where operation.method == "GET" {
            let path = ResourcePath(of: operation)
            guard let parent = parents[Array(path.segments.dropLast())]?.first, !path.isMember,
                let placeholder = operation.address.placeholders.last?.name,
                let item = ListShape(operation, shapes: shapes)?.item,
                let own = children["\(shapes.identity(item)) \(path.noun)"], own.count == 1
            else { continue }
            nestings[own[0].name, default: []].append(
                Nesting(parent: parent.name, placeholder: placeholder, path: path.text))
        }
        var targets: [String: (name: String, parameter: String)] = [:]
        for (name, found) in keyed {
            guard let get = found.action("get")?.operation, let key = get.address.placeholders.last else { continue }
            let pointer = get.address.written.replacing("~", with: "~0").replacing("/", with: "~1")
            for reference in ["#/paths/\(pointer)/get", get.id].compactMap({ $0 }) {
                targets[reference] = (name, key.parameter)
            }
        }
        // A link is only a clue, so a reference to one that leads nowhere is not reported.
        let components = shapes.context.root["components"]?["links"]?.entries ?? []
        let shared = Dictionary(components.map { ("#/components/links/" + $0.key, $0.value) }) { first, _ in first }
        for (name, found) in resources {
            for action in found.actions where action.returnsRecord && action.name != "list" {
                readLinks(of: action, in: name, to: targets, shared: shared, context: shapes.context)
            }
        }
    }

    private mutating func readLinks(
        of action: FoundResource.Action, in child: String, to targets: [String: (name: String, parameter: String)],
        shared: [String: Node], context: ImportContext
    ) {
        let prefix = "$response.body#/" + (action.envelope.map { $0 + "/" } ?? "")
        for reply in action.operation.node["responses"]?.entries ?? [] where reply.key.hasPrefix("2") {
            for entry in context.resolve(reply.value)?["links"]?.entries ?? [] {
                let link = entry.value["$ref"]?.text.flatMap { shared[$0] } ?? entry.value
                let pointer = link["operationRef"]?.text?.replacing("%7B", with: "{").replacing("%7D", with: "}")
                guard let target = (link["operationId"]?.text ?? pointer).flatMap({ targets[$0] }),
                    let parameters = link["parameters"],
                    let value = (parameters[target.parameter] ?? parameters["path." + target.parameter])?.text,
                    value.hasPrefix(prefix)
                else { continue }
                links[child, default: [:]][String(value.dropFirst(prefix.count)), default: []].insert(target.name)
            }
        }
    }
}
