import RestGenRuntime

/// What an index knows of one record.
struct IndexEntry {
    let address: RecordAddress
    /// In the order of the table's `IndexedValues`.
    let values: [JSONValue?]

    subscript(column: IndexQuery.Column) -> JSONValue? {
        switch column {
        case .key: .string(address.key)
        case .collection: .string(address.collection)
        case .placeholder(let position):
            address.collection.split(separator: "/", omittingEmptySubsequences: false).dropFirst(position + 1).first
                .map { .string(String($0)) }
        case .value(let position): values[position]
        }
    }

    /// Each value under which a filter finds the record, once.
    func terms(in column: IndexQuery.Column) -> [JSONValue?] {
        let value = self[column]
        return [value] + (value?.array.map { Set($0).map(Optional.some) } ?? [])
    }

    func passes(_ query: IndexQuery) -> Bool {
        query.filters.allSatisfy { terms(in: $0.column).contains(where: $0.values.contains) }
            && query.conditions.allSatisfy { $0.holds(for: self) }
    }

    func sortValues(in query: IndexQuery) -> [JSONValue?] { query.order.map { self[$0.column] } }
}
