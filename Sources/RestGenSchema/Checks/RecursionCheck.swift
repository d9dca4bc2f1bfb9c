/// Refuses types that no finite value has, and unions that could never be told apart.
struct RecursionCheck {
    let context: Context

    func run() {
        let types = context.api.types
        let needs = types.map(directDependencies)
        let endless = endlessTypes
        var reported: Set<TypeID> = []
        for cycle in DependencyOrder(endless.sorted(), dependencies: { needs[$0.index].filter(endless.contains) })
            .cycles
        {
            reported.formUnion(cycle)
            report(
                cycle, "can hold no finite value, since it always contains itself", "make a field optional or a list")
        }

        let unions = types.filter { isUnion($0.id) && !reported.contains($0.id) }.map(\.id)
        for cycle in DependencyOrder(unions, dependencies: { needs[$0.index].filter(isUnion) }).cycles
        where reported.isDisjoint(with: cycle) {
            report(
                cycle, "is its own variant, so reading it would never end", "wrap the variant in a list or in 'fields'")
        }
        for declaration in types {
            guard case .union(let union) = declaration.definition, let tag = union.tag else { continue }
            if !union.variants.contains(where: { context.isWrittenAsObject($0.type) }) {
                context.reporter.error(
                    "no variant is written as an object, so none can carry the tag \(tag.quoted)",
                    at: declaration.location)
            }
        }
    }

    private func report(_ cycle: [TypeID], _ fault: String, _ advice: String) {
        let chain = DependencyOrder.describe(cycle) { context.api[$0].name }
        let first = context.api[cycle[0]]
        context.reporter.error("\(first.name.quoted) \(fault) (\(chain)); \(advice)", at: first.location)
    }

    private func isUnion(_ id: TypeID) -> Bool {
        if case .union = context.api[id].definition { true } else { false }
    }

    /// The types that a value holds with no list, map or optional between.
    private func directDependencies(of declaration: TypeDeclaration) -> [TypeID] {
        let held: [TypeReference] =
            switch declaration.definition {
            case .object(let object): object.fields.map { $0.wireType }
            case .union(let union): union.variants.map(\.type)
            case .alias, .enumeration: []
            }
        return held.compactMap { if case .named(let id) = context.api.resolved($0) { id } else { nil } }
    }

    /// Every field counts here, since a draft holds the write-only ones.
    private var endlessTypes: Set<TypeID> {
        let heights = Synthesizer.heights(of: context.api.types.map { context.api.definition(of: $0.id) }) { _ in true }
        return Set(heights.indices.filter { heights[$0] == .max }.map(TypeID.init))
    }
}
