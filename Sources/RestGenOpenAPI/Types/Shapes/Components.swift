import RestGenSchema

/// The schemas that have names of their own, and what the document says of them as a whole.
final class Components {
    final class Component {
        /// As the document spells it.
        let key: String
        /// The name that is reserved for its type.
        var name: String
        let node: Node

        init(key: String, name: String, node: Node) {
            self.key = key
            self.name = name
            self.node = node
        }
    }

    private let context: ImportContext
    private let names: TypeNames
    private var byNode: [ObjectIdentifier: Component] = [:]
    private(set) var listed: [Component] = []
    private(set) var byKey: [String: Component] = [:]
    private lazy var heirs: [ObjectIdentifier: [Component]] = findHeirs()
    private lazy var inReplies: Set<ObjectIdentifier> = findReplies()

    init(context: ImportContext, names: TypeNames) {
        self.context = context
        self.names = names
        let section = context.root["components"]?["schemas"] ?? context.root["definitions"]
        let entries = section.flatMap(context.resolve)?.entries ?? []
        // A name that needs no respelling is not lost to one that does.
        var kept: [String: String] = [:]
        for entry in entries where TypeNames.spelled(entry.key) == entry.key {
            kept[entry.key] = names.reserve(entry.key)
        }
        for entry in entries {
            let component = Component(
                key: entry.key, name: kept[entry.key] ?? names.reserve(entry.key), node: entry.value)
            listed.append(component)
            byKey[entry.key] = component
            if byNode[ObjectIdentifier(entry.value)] == nil { byNode[ObjectIdentifier(entry.value)] = component }
        }
        for component in listed {
            // A component that only points to another file lends its name to what is there.
            guard let reference = component.node["$ref"], reference.text?.hasPrefix("#") == false,
                let target = context.references.target(of: reference), self[target.node] == nil
            else { continue }
            byNode[ObjectIdentifier(target.node)] = component
        }
    }

    subscript(node: Node) -> Component? { byNode[ObjectIdentifier(node)] }

    /// Names a schema of another file, or of `$defs`, when it is first met.
    func meet(_ target: ReferenceResolver.Target) {
        guard let key = target.name, self[target.node] == nil else { return }
        byNode[ObjectIdentifier(target.node)] = Component(key: key, name: names.reserve(key), node: target.node)
    }

    /// The components that extend `base` through `allOf`, at any remove.
    func descendants(of base: Node) -> [Component] {
        var (found, seen) = (heirs[ObjectIdentifier(base)] ?? [], Set([ObjectIdentifier(base)]))
        found = found.filter { seen.insert(ObjectIdentifier($0.node)).inserted }
        var index = 0
        while index < found.count {
            let next = heirs[ObjectIdentifier(found[index].node)] ?? []
            found += next.filter { seen.insert(ObjectIdentifier($0.node)).inserted }
            index += 1
        }
        return found
    }

    func isInReplies(_ component: Component) -> Bool {
        inReplies.contains(ObjectIdentifier(component.node)) || byKey[component.key] !== component
    }

    private func findHeirs() -> [ObjectIdentifier: [Component]] {
        var heirs: [ObjectIdentifier: [Component]] = [:]
        for component in listed {
            for part in context.resolve(component.node)?["allOf"]?.items ?? [] {
                if let base = context.resolve(part) { heirs[ObjectIdentifier(base), default: []].append(component) }
            }
        }
        return heirs
    }

    private func findReplies() -> Set<ObjectIdentifier> {
        var pending: [Node] = []
        for path in context.root["paths"]?.entries ?? [] {
            pending += (path.value.entries ?? []).compactMap { $0.value["responses"] }
        }
        var seen: Set<ObjectIdentifier> = []
        while let node = pending.popLast() {
            guard seen.insert(ObjectIdentifier(node)).inserted else { continue }
            if let items = node.items { pending += items.filter { $0.text == nil } }
            guard let entries = node.entries else { continue }
            var index = 0
            while index < entries.count {
                let entry = entries[index]
                index += 1
                if entry.key == "discriminator" { pending += descendants(of: node).map(\.node) }
                if entry.value.text == nil {
                    if entry.key != "example", entry.key != "examples" { pending.append(entry.value) }
                } else if entry.key == "$ref", let target = context.references.target(of: entry.value, isQuiet: true) {
                    pending.append(target.node)
                }
            }
        }
        return seen
    }
}
