/// Reads the entries of `types` that are aliases, and queues the others.
///
/// Aliases come first so that every later stage can see through them, with no cycle to fear.
struct AliasResolver {
    let context: Context

    func resolve(_ declared: [(id: TypeID, entry: Node.Entry)], keys: KeyStyle) {
        let types = TypeReader(context: context)
        var targets: [TypeID: TypeReference] = [:]
        for (id, entry) in declared {
            let form = types.form(entry.value, .type)
            types.describe(id, from: form)
            if TypeReader.definesType(form) {
                if let optional = form.entry("optional") {
                    context.reporter.error("put '?' where \(entry.key.quoted) is used, not here", at: optional.location)
                }
                context.pendingTypes.append(Context.PendingType(id: id, form: form, keys: keys))
            } else {
                targets[id] = types.type(
                    in: form, at: .init(origin: .item(owner: id), name: "\(entry.key).item", keys: keys))
            }
        }

        let walk = DependencyOrder(targets.keys.sorted()) { id in
            guard case .named(let next)? = targets[id]?.innermost, targets[next] != nil else { return [] }
            return [next]
        }
        for cycle in walk.cycles {
            let chain = DependencyOrder.describe(cycle) { context.api[$0].name }
            context.reporter.error(
                "an alias cannot stand for itself (\(chain)); recursion needs 'fields' or 'oneOf'",
                at: context.api[cycle[0]].location)
            for id in cycle { targets[id] = .unknown }
        }
        for id in walk.order {
            var target = expanded(targets[id] ?? .unknown)
            var depth = types.depth(of: target)
            if case .named(let next) = target.innermost, targets[next] != nil {
                depth += 1
                if context.isUnknown(target) { (target, depth) = (.unknown, 0) }
            }
            if depth > Limits.depth {
                context.reporter.report(.tooDeep(at: context.api[id].location))
                (target, depth) = (.unknown, 0)
            }
            context.api.types[id.index].definition = .alias(target)
            context.aliasDepths[id] = depth
        }
        context.spellings = [:]
    }

    private func expanded(_ type: TypeReference) -> TypeReference {
        if case .named(let id) = type { return TypeReader(context: context).reference(to: id) }
        guard let (container, inner) = type.peeled else { return type }
        return expanded(inner).wrapped(in: [container])
    }
}
