/// Tells which item of a stored list each item of an edited one was.
struct ListPairing {
    /// For each edited item, its position in the stored list; nil for a new one.
    private(set) var sources: [Int?]
    /// The stored items that are gone, although a new item may be one of them after an edit.
    private(set) var doubtful: [Int] = []

    /// `known` has the stored items as the model writes them, and nil for one that it cannot read.
    init(known: [JSONValue?], edited: [JSONValue]) {
        var sources = [Int?](repeating: nil, count: edited.count)
        var left = known.indices.filter { known[$0] != nil }
        for name: (JSONValue) -> JSONValue? in [{ $0 }, Self.key] {
            var free = Dictionary(grouping: left.reversed()) { known[$0].flatMap(name) }
            for position in edited.indices where sources[position] == nil {
                sources[position] = name(edited[position]).flatMap { free[$0]?.popLast() }
            }
            left = free.values.joined().sorted()
        }
        // Items with keys of their own are told apart by now. The rest can only have been edited where they stand.
        left.removeAll { known[$0].flatMap(Self.key) != nil }
        let new = edited.indices.filter { sources[$0] == nil }
        func likeness(_ stored: Int, _ position: Int) -> Int {
            edited[position].object?.count { known[stored]?[$0.key] == $0.value } ?? 0
        }
        // Judging every pair takes quadratic time, so many changed items must keep their order.
        var taken: Set<Int> = []
        for (rank, position) in new.enumerated() {
            let near = left.count <= 64 ? left : left.count == new.count ? [left[rank]] : []
            let most = near.map { likeness($0, position) }.max() ?? 0
            let best = near.filter { !taken.contains($0) && likeness($0, position) == most }
            guard most > 0, best.count == 1 else { continue }
            if left.count <= 64, new.contains(where: { $0 != position && likeness(best[0], $0) >= most }) { continue }
            sources[position] = best[0]
            taken.insert(best[0])
        }
        self.sources = sources
        if sources.contains(nil) { doubtful = left.filter { !taken.contains($0) } }
    }

    private static func key(of item: JSONValue) -> JSONValue? { item["id"].flatMap { $0.isNull ? nil : $0 } }
}

extension JSONValue {
    /// Whether `other` has a value, at any depth, at a place where this has none.
    func lacksKeys(of other: JSONValue) -> Bool {
        var pending = [(self, other)]
        while let (own, other) = pending.popLast() {
            for (key, value) in other.object ?? [:] where !value.isNull {
                guard let member = own[key] else { return true }
                pending.append((member, value))
            }
            if own.array?.count ?? 0 < other.array?.count ?? 0 { return true }
            pending += zip(own.array ?? [], other.array ?? [])
        }
        return false
    }
}
