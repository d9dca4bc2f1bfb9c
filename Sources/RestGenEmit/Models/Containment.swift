import RestGenSchema

/// Decides which fields are kept out of line: those through which a struct would contain itself, and those whose
/// type is so large that copying it inline would slow the compiler and fill the stack.
struct Containment {
    /// A struct of more stored properties than this, counting those of the structs inside it, is boxed.
    private static let inlineLimit: Int = 48

    private let api: API
    /// By the index of a `TypeID`. Types that contain each other share a number.
    private var component: [Int]
    private var weight: [Int]

    init(_ api: API) {
        self.api = api
        component = Array(repeating: -1, count: api.types.count)
        weight = Array(repeating: 0, count: api.types.count)
        let edges = api.types.map { type in
            api.object(type.id)?.fields.compactMap { inlineStruct($0.type)?.index } ?? []
        }
        var reversed = [[Int]](repeating: [], count: edges.count)
        for (owner, targets) in edges.enumerated() {
            for target in targets { reversed[target].append(owner) }
        }
        // Kosaraju's two passes, which find the components with the contained ones first.
        var isSeen = [Bool](repeating: false, count: edges.count)
        let order = edges.indices.flatMap { Self.finishOrder(from: $0, along: reversed, &isSeen) }
        isSeen = [Bool](repeating: false, count: edges.count)
        for root in order.reversed() {
            let members = Self.finishOrder(from: root, along: edges, &isSeen)
            for member in members { component[member] = root }
            for member in members { weight[member] = measure(TypeID(member)) }
        }
    }

    func isBoxed(_ field: Field, of owner: TypeID) -> Bool {
        guard let target = inlineStruct(field.type) else { return false }
        return component[target.index] == component[owner.index] || weight[target.index] > Self.inlineLimit
    }

    private func measure(_ id: TypeID) -> Int {
        (api.object(id)?.fields ?? []).reduce(0) { sum, field in
            sum + (isBoxed(field, of: id) ? 1 : inlineStruct(field.type).map { weight[$0.index] } ?? 1)
        }
    }

    /// Lists, maps and unions keep their contents out of line already.
    private func inlineStruct(_ type: TypeReference) -> TypeID? {
        guard case .named(let id) = api.resolved(type).unwrapped, api.object(id) != nil else { return nil }
        return id
    }

    /// A depth-first walk with its own stack, since a chain of types can be thousands long.
    private static func finishOrder(from root: Int, along edges: [[Int]], _ isSeen: inout [Bool]) -> [Int] {
        guard !isSeen[root] else { return [] }
        isSeen[root] = true
        var (stack, finished) = ([(node: root, next: 0)], [Int]())
        while let (node, next) = stack.popLast() {
            guard next < edges[node].count else {
                finished.append(node)
                continue
            }
            stack.append((node, next + 1))
            let target = edges[node][next]
            if !isSeen[target] { stack.append((target, 0)) }
            isSeen[target] = true
        }
        return finished
    }
}
