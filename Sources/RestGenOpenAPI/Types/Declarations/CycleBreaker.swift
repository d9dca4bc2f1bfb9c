import RestGenSchema

/// Makes a field optional wherever required fields would leave a type with no finite value.
struct CycleBreaker {
    private let declarations: [ImportedDeclaration]
    /// For each declaration, the members that hold another, and which.
    private var needs: [[(member: Int, target: Int)]]
    private var holders: [[Int]]
    /// How many more of its needs must prove finite.
    private var waiting: [Int]

    /// Types outside `declarations` are taken to be finite.
    init(_ declarations: [ImportedDeclaration]) {
        self.declarations = declarations
        let places = Dictionary(zip(declarations.map(\.name), 0...)) { first, _ in first }
        needs = declarations.map { declaration in
            declaration.members.enumerated().compactMap { index, member in
                member.type.heldName.flatMap { places[$0] }.map { (index, $0) }
            }
        }
        holders = Array(repeating: [], count: declarations.count)
        waiting = needs.map(\.count)
        for (index, declaration) in declarations.enumerated() {
            for need in needs[index] { holders[need.target].append(index) }
            if declaration.isUnion { waiting[index] = needs[index].count < declaration.members.count ? 0 : 1 }
        }
    }

    mutating func run(context: ImportContext) {
        settle(waiting.indices.filter { waiting[$0] == 0 })
        for start in waiting.indices {
            while waiting[start] > 0, let (owner, need) = fieldOnCycle(from: start) {
                let (member, target) = needs[owner].remove(at: need)
                if let place = holders[target].firstIndex(of: owner) { holders[target].remove(at: place) }
                declarations[owner].members[member].type.isOptional = true
                let field = declarations[owner].members[member]
                context.warn(
                    kind: "cycle", "'\(field.name.printable)' becomes optional, since no value could end otherwise",
                    at: field.location)
                waiting[owner] -= 1
                if waiting[owner] == 0 { settle([owner]) }
            }
        }
    }

    private mutating func settle(_ finite: [Int]) {
        var pending = finite
        while let index = pending.popLast() {
            for holder in holders[index] {
                waiting[holder] -= 1
                if waiting[holder] == 0 { pending.append(holder) }
            }
        }
    }

    private func fieldOnCycle(from start: Int) -> (owner: Int, need: Int)? {
        var (trail, places, current) = ([(owner: Int, need: Int)](), [Int: Int](), start)
        while places[current] == nil {
            guard let need = needs[current].firstIndex(where: { waiting[$0.target] > 0 }) else { return nil }
            places[current] = trail.count
            trail.append((current, need))
            current = needs[current][need].target
        }
        return trail[(places[current] ?? 0)...].last { !declarations[$0.owner].isUnion }
    }
}
