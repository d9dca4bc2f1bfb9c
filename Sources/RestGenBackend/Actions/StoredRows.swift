import RestGenRuntime

/// A list of stored records. A whole collection in its own order is paged by the store, and any other by the index.
struct StoredRows: RowSource {
    private typealias Listing = (index: TableIndex, serials: [Int])

    let count: Int
    private let table: Table
    private let scope: Scope
    private let transaction: Transaction
    /// Nil if the list runs over several collections.
    private let collection: String?
    /// Nil for a whole collection, which needs them only to follow a cursor.
    private let selected: (query: IndexQuery, listing: Listing)?

    init(
        of table: Table, in scope: Scope, filters: [IndexQuery.Filter], conditions: [IndexCondition],
        order: [IndexQuery.Order],
        transaction: Transaction
    ) throws {
        (self.table, self.scope, self.transaction) = (table, scope, transaction)
        collection = table.onlyCollection(in: scope)
        if let collection, filters.isEmpty, conditions.isEmpty, order.isEmpty {
            (selected, count) = (nil, try transaction.count(in: collection))
        } else {
            var query = IndexQuery(table, in: scope, filters: filters, order: order)
            query.conditions = conditions
            let index = try transaction.index(of: table)
            let serials = index.list(query)
            (selected, count) = ((query, (index, serials)), serials.count)
        }
    }

    func slice(_ offset: Int, _ limit: Int) throws -> [Row] {
        guard let (index, serials) = selected?.listing else {
            return try collection.map { try transaction.page(of: $0, offset: offset, limit: limit) } ?? []
        }
        return try serials.dropFirst(offset).prefix(limit).compactMap { serial in
            guard let address = index[serial]?.address else { return nil }
            return try transaction.record(at: address).map { (address.key, $0) }
        }
    }

    func offset(ofCursor text: String, at path: JSONPath) throws -> Int? {
        guard let column = table.indexed.column(ofCursorAt: path) else { return nil }
        let (query, listing) = try selection()
        var narrow = query
        narrow.filters.append(IndexQuery.Filter(column: column, values: [.string(text)]))
        return listing.index.list(narrow).first.flatMap { offset(of: $0, in: listing, by: query) }
    }

    func sortValues(at offset: Int) -> [JSONValue] {
        guard let (query, (index, serials)) = selected, serials.indices.contains(offset) else { return [] }
        return index[serials[offset]]?.sortValues(in: query).map { $0 ?? .null } ?? []
    }

    /// If the index knows neither neighbour, and the sort values do not tell the place, the cursor is refused.
    func offset(after cursor: PageCursor) throws -> Int {
        guard cursor.sortValues.count == selected?.query.order.count ?? 0 else {
            throw Refusal(status: 400, message: "the cursor was given out for another order of this list")
        }
        if selected == nil, try slice(cursor.offset - 1, 1).first?.key == cursor.last { return cursor.offset }
        let (query, listing) = try selection()
        let home = collection ?? cursor.sortValues.last?.string ?? ""
        let values = cursor.sortValues.map { $0.isNull ? nil : $0 }
        func rank(_ serial: Int) -> Int { listing.index.rank(of: values, serial, in: listing.serials, by: query) }
        if let last = listing.index.serial(of: RecordAddress(collection: home, key: cursor.last)) {
            return rank(last + 1)
        }
        let ties = rank(0)...rank(.max)
        if ties.count == 1 { return ties.lowerBound }
        guard let next = listing.index.serial(of: RecordAddress(collection: home, key: cursor.next)),
            let offset = offset(of: next, in: listing, by: query), ties.contains(offset)
        else {
            throw Refusal(
                status: 400,
                message: "the cursor has expired, since the records beside it are gone; start the list again")
        }
        return offset
    }

    private func selection() throws -> (query: IndexQuery, listing: Listing) {
        if let selected { return selected }
        let (query, index) = (IndexQuery(table, in: scope), try transaction.index(of: table))
        return (query, (index, index.list(query)))
    }

    private func offset(of serial: Int, in listing: Listing, by query: IndexQuery) -> Int? {
        listing.index[serial].map {
            listing.index.rank(of: $0.sortValues(in: query), serial, in: listing.serials, by: query)
        }
    }
}
