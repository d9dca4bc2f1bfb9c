/// One collection in memory. A removal leaves a hole, and the holes are closed when they are the majority.
struct RecordTable: Sendable {
    private var slots: [(key: String, value: JSONValue)?] = []
    private var positions: [ExactText: Int] = [:]
    /// A Fenwick tree of the slots in use, counted from one, so that a page is found without walking over holes.
    private var tallies: [Int] = [0]

    var count: Int { positions.count }

    subscript(key: String) -> JSONValue? { positions[ExactText(key)].flatMap { slots[$0]?.value } }

    func page(offset: Int, limit: Int) -> [(key: String, value: JSONValue)] {
        guard offset < count else { return [] }
        let size = min(limit, count - offset)
        if slots.count == count { return slots[offset..<offset + size].map { $0 ?? ("", .null) } }
        var page: [(key: String, value: JSONValue)] = []
        page.reserveCapacity(size)
        var position = position(ofRank: offset)
        while page.count < size {
            if let record = slots[position] {
                page.append(record)
                position += 1
            } else {
                position = self.position(ofRank: offset + page.count)
            }
        }
        return page
    }

    mutating func put(_ value: JSONValue, key: String) {
        if let position = positions[ExactText(key)] {
            slots[position] = (key, value)
            return
        }
        positions[ExactText(key)] = slots.count
        slots.append((key, value))
        let node = slots.count
        var tally = 1
        for bit in 0..<node.trailingZeroBitCount { tally += tallies[node - (1 << bit)] }
        tallies.append(tally)
    }

    mutating func remove(_ key: String) {
        guard let position = positions.removeValue(forKey: ExactText(key)) else { return }
        slots[position] = nil
        var node = position + 1
        while node < tallies.count {
            tallies[node] -= 1
            node += node & -node
        }
        guard slots.count > 2 * count + 16 else { return }
        var compact = RecordTable()
        for case let record? in slots { compact.put(record.value, key: record.key) }
        self = compact
    }

    /// The slot of the record that has `rank` records before it.
    private func position(ofRank rank: Int) -> Int {
        var (position, remaining) = (0, rank)
        var step = 1 << (Int.bitWidth - 1 - slots.count.leadingZeroBitCount)
        while step > 0 {
            if position + step < tallies.count, tallies[position + step] <= remaining {
                position += step
                remaining -= tallies[position]
            }
            step >>= 1
        }
        return position
    }
}
