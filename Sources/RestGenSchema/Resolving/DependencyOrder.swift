/// A depth-first walk that uses no recursion, since a schema's chains of references can be any length.
struct DependencyOrder<Item: Hashable> {
    /// Each item after all that it depends on, cycles apart.
    private(set) var order: [Item] = []
    /// Cycles that share no item. In each, an item depends on the next, and the last on the first.
    private(set) var cycles: [[Item]] = []

    init(_ items: [Item], dependencies: (Item) -> [Item]) {
        var finished: Set<Item> = []
        var depths: [Item: Int] = [:]
        var stack: [(item: Item, remaining: ArraySlice<Item>)] = []
        // The stack up to this depth holds an item of a cycle that is already recorded.
        var recorded = 0
        for start in items where !finished.contains(start) {
            depths[start] = 0
            stack.append((start, dependencies(start)[...]))
            while !stack.isEmpty {
                guard let next = stack[stack.count - 1].remaining.popFirst() else {
                    let item = stack.removeLast().item
                    depths[item] = nil
                    finished.insert(item)
                    order.append(item)
                    recorded = min(recorded, stack.count)
                    continue
                }
                if let depth = depths[next] {
                    guard depth >= recorded else { continue }
                    cycles.append(stack[depth...].map(\.item))
                    recorded = stack.count
                } else if !finished.contains(next) {
                    depths[next] = stack.count
                    stack.append((next, dependencies(next)[...]))
                }
            }
        }
    }

    /// `A -> B -> A`, with the middle of a long cycle left out.
    static func describe(_ cycle: [Item], name: (Item) -> String) -> String {
        (cycle.prefix(6).map(name) + (cycle.count > 6 ? ["..."] : []) + cycle.prefix(1).map(name))
            .joined(separator: " -> ")
    }
}
