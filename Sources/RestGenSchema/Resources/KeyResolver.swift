/// Finds each resource's key and its type, which foreign keys then take.
struct KeyResolver {
    let context: Context
    private var reporter: Reporter { context.reporter }

    func resolve(_ resources: [ResourceSource]) {
        for source in resources {
            guard let name = source.keyName, let object = context.objects[source.id] else { continue }
            source.keyField = context.field(
                name, of: object, at: source.form["key"]?.location ?? source.resource.location)
            source.resource.key = Resource.Key(field: name, type: .unknown)
        }
        // A key may itself be a foreign key, whose type is that of another resource's key.
        let walk = DependencyOrder(resources.map(\.id)) { context.resources[$0]?.keyField?.parent.map { [$0] } ?? [] }
        for cycle in walk.cycles {
            let chain = DependencyOrder.describe(cycle) { context.api[$0].name }
            reporter.error(
                "these keys are each other's foreign keys (\(chain)); declare one as a field",
                at: context.api[cycle[0]].location)
        }
        for source in walk.order.compactMap({ context.resources[$0] }) {
            guard let key = source.keyField else { continue }
            let inherited = key.parent.map { context.resources[$0]?.resource.key?.type ?? .unknown }
            let type = (inherited.map(key.type(holding:)) ?? key.field.type).unwrapped
            let allowed: [ScalarType] = [.int, .int64, .string, .uuid]
            let fault: String? =
                if key.field.type.isOptional {
                    "cannot be optional"
                } else if key.field.isWriteOnly {
                    "cannot be 'writeOnly'"
                } else if !context.isUnknown(type),
                    !allowed.contains(where: { context.api.resolved(type) == .scalar($0) })
                {
                    "must be 'int', 'int64', 'string' or 'uuid', not \(context.quoted(type))"
                } else {
                    nil
                }
            if let fault {
                reporter.error(
                    "the key \(key.field.name.quoted) of \(source.resource.name.quoted) \(fault)",
                    at: key.field.location)
            } else {
                source.resource.key?.type = type
            }
        }
    }
}
