import RestGenRuntime

/// Which of a resource's records are wanted, and in what order. Ties keep the order of the store.
struct IndexQuery: Hashable {
    enum Column: Hashable {
        case key
        case collection
        /// The escaped value of the path's placeholder at this position.
        case placeholder(Int)
        /// A position in `IndexedValues`.
        case value(Int)
    }

    /// A record passes if the column has, or as a list holds, one of the values.
    struct Filter: Hashable {
        let column: Column
        let values: Set<JSONValue?>
    }

    struct Order: Hashable {
        let column: Column
        var isDescending: Bool = false
    }

    var filters: [Filter] = []
    var conditions: [IndexCondition] = []
    var order: [Order] = []

    /// The records that agree with as much of a scope as is given. Several collections come in the order of their names.
    init(_ table: Table, in scope: Scope, filters: [Filter] = [], order: [Order] = []) {
        (self.filters, self.order) = (filters, order)
        guard !table.scopeNames.isEmpty else { return }
        if let collection = table.onlyCollection(in: scope) {
            self.filters.append(Filter(column: .collection, values: [.string(collection)]))
            return
        }
        for case (let position, let text?) in table.scopeNames.map({ scope[$0] }).enumerated() {
            self.filters.append(Filter(column: .placeholder(position), values: [.string(PercentEncoding.escape(text))]))
        }
        self.order.append(Order(column: .collection))
    }

    /// Compares the values of the order's columns; nil for a tie.
    func precedes(_ left: [JSONValue?], _ right: [JSONValue?]) -> Bool? {
        for (position, term) in order.enumerated() {
            if left[position].precedes(right[position]) { return !term.isDescending }
            if right[position].precedes(left[position]) { return term.isDescending }
        }
        return nil
    }
}
