import RestGenRuntime

/// The records of a list, in order. Their values lie side by side, so that reading them all costs nothing.
@MainActor
struct ListMembers<Model: RESTRecord> {
    private(set) var objects: [Live<Model>] = []
    private(set) var values: [Model] = []
    /// Where each was last seen. Others that come and go move it a little, so a search starts there.
    private var places: [RecordID: Int] = [:]

    var count: Int { objects.count }

    func contains(_ id: RecordID) -> Bool { places[id] != nil }

    mutating func index(of object: Live<Model>) -> Int? {
        guard let id = object.recordID, let hint = places[id].map({ min($0, count - 1) }) else { return nil }
        for distance in 0..<count {
            let (below, above) = (hint - distance, hint + distance)
            guard let index = holds(object, at: below) ? below : holds(object, at: above) ? above : nil else {
                continue
            }
            places[id] = index
            return index
        }
        return nil
    }

    mutating func update(_ value: Model, at index: Int) { values[index] = value }

    /// Does nothing if it is a member already.
    mutating func insert(_ object: Live<Model>, value: Model, at index: Int) {
        guard let id = object.recordID, !contains(id) else { return }
        places[id] = index
        objects.insert(object, at: index)
        values.insert(value, at: index)
    }

    mutating func remove(at index: Int) {
        values.remove(at: index)
        if let id = objects.remove(at: index).recordID { places[id] = nil }
    }

    func value(at index: Int) -> Model? { values.indices.contains(index) ? values[index] : nil }

    /// The index after every member that a value does not precede.
    func place(for value: Model, in order: ListOrder<Model>) -> Int {
        var (low, high) = (0, count)
        while low < high {
            let middle = (low + high) / 2
            if order.precedes(value, values[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }

    private func holds(_ object: Live<Model>, at index: Int) -> Bool {
        index >= 0 && index < count && objects[index] === object
    }
}
