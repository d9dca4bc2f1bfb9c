import RestGenRuntime

/// What a query's declared filters and sort say about any record, without asking the server.
struct QueryRules<Model: RESTRecord> {
    /// False if the query sets a parameter that only the server understands.
    private(set) var isDecidable: Bool = true
    private var filters: [(field: String, value: AnyHashable)] = []
    private var sort: (field: String, isAscending: Bool)?

    init(query: (any RESTValue)?) {
        guard let query = query as? any RESTModel else { return }
        let info = Model.restRecord
        isDecidable = info.parameters.allSatisfy { query.restValue(of: $0) == nil }
        filters = info.filters.compactMap { field in query.restValue(of: field).map { (field, $0) } }
        sort = query.restSort.flatMap { choice in info.sorts[choice.word].map { ($0, choice.isAscending) } }
    }

    init(field: String, is value: some RESTValue) { filters = [(field, AnyHashable(value))] }

    var isSorted: Bool { sort != nil }

    /// A filter on a list field matches any of its items.
    func matches(_ record: Model) -> Bool {
        filters.allSatisfy { field, wanted in
            let value = record.restValue(of: field)
            return value == wanted || (value?.base as? [AnyHashable])?.contains(wanted) == true
        }
    }

    /// False for both orders of records that tie. Text goes by code point, and nil is the largest value.
    func precedes(_ left: Model, _ right: Model) -> Bool {
        guard let (field, isAscending) = sort else { return false }
        let (first, second) = isAscending ? (left, right) : (right, left)
        guard let small = first.restValue(of: field)?.base else { return false }
        return second.restValue(of: field).map { Self.isLess(small, $0.base) } ?? true
    }

    private static func isLess(_ left: Any, _ right: Any) -> Bool {
        func compare<Value: Comparable>(_ left: Value) -> Bool { (right as? Value).map { left < $0 } ?? false }
        if let left = left as? any Comparable { return compare(left) }
        if let left = left as? any RawRepresentable, let right = right as? any RawRepresentable {
            return isLess(left.rawValue, right.rawValue)
        }
        return "\(left)" < "\(right)"
    }
}
