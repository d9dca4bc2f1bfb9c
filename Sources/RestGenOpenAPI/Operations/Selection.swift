import RestGenSchema

/// Keeps the operations that `--only` names.
struct Selection {
    let context: ImportContext

    func keep(_ wanted: [String], of operations: inout [DocumentOperation], and resources: inout [FoundResource]) {
        var owners: [String: Set<Int>] = [:]
        var names: [String] = []
        func offer(_ name: String?, _ indices: [Int]) {
            guard let name else { return }
            if owners[Self.key(name)] == nil { names.append(name) }
            owners[Self.key(name), default: []].formUnion(indices)
        }
        for operation in operations {
            let qualified = operation.group.map { "\($0).\(operation.name)" }
            for name in operation.tags + [operation.group, operation.id, operation.name, qualified] {
                offer(name, [operation.index])
            }
        }
        for resource in resources {
            let name = resource.name
            let indices = resource.actions.map(\.operation.index)
            offer(name, indices)
            offer(Inflector.plural(name), indices)
            for action in resource.actions {
                offer("\(Inflector.plural(name)).\(action.name)", [action.operation.index])
            }
        }
        var kept: Set<Int> = []
        for name in wanted {
            guard let indices = owners[Self.key(name)] else {
                let advice = Spelling.nearest(to: name, among: names).map { "; did you mean '\($0.printable)'?" } ?? ""
                context.reporter.error(
                    "no tag, resource or operation is named '\(name.printable)'\(advice)", at: context.root.location)
                continue
            }
            kept.formUnion(indices)
        }
        operations.removeAll { !kept.contains($0.index) }
        for index in resources.indices { resources[index].actions.removeAll { !kept.contains($0.operation.index) } }
        resources.removeAll { $0.actions.isEmpty }
    }

    private static func key(_ name: String) -> String { Words.split(name).joined().lowercased() }
}
