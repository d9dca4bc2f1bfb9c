import RestGenRuntime

/// What a query's declared filters and sort say about any record, without asking the server.
struct QueryRules<Model: RESTRecord> {
    /// False if the query has a parameter, set or assumed, that only the server understands.
    private(set) var isDecidable: Bool = true
    private var filters: [(field: String, value: AnyHashable)] = []
    /// What the server filters by although the query does not set it.
    private var assumed: [String] = []
    private var kind: RESTRelation?
    private var sort: (field: String, isAscending: Bool)?

    init(query: (any RESTValue)?) {
        let info = Model.restRecord
        let query = query as? any RESTModel
        assumed = info.assumed.filter { query?.restValue(of: $0) == nil }
        isDecidable = assumed.isEmpty && info.parameters.allSatisfy { query?.restValue(of: $0) == nil }
        guard let query else { return }
        filters = info.filters.compactMap { field in query.restValue(of: field).map { (field, $0) } }
        sort = query.restSort.flatMap { choice in info.sorts[choice.word].map { ($0, choice.isAscending) } }
    }

    /// The order of one field.
    init(sortingBy field: String, isAscending: Bool) { sort = (field, isAscending) }

    /// The children of a parent.
    init(field: String, is value: some RESTValue, of parent: any RESTRecord.Type) {
        kind = Model.restRecord.parents.first { $0.key == field && $0.type == parent }
        filters = [(field, AnyHashable(value))]
        isDecidable = Model.restRecord.assumed.allSatisfy { $0 == field }
    }

    /// Puts a real key in the place of a provisional one.
    mutating func replace(_ provisional: String, with key: String) {
        for (index, filter) in filters.enumerated() {
            guard let old = filter.value.base as? any RESTValue, old.restText == provisional else { continue }
            if let new = type(of: old).spelled(key) { filters[index].value = new }
        }
    }

    var isSorted: Bool { sort != nil }
    var isFiltered: Bool { !filters.isEmpty }

    /// A filter on a list field matches any of its items.
    func matches(_ record: Model) -> Bool {
        kind?.holds(for: record) != false
            && filters.allSatisfy { field, wanted in
                let value = record.restValue(of: field)
                return value == wanted || (value?.base as? [AnyHashable])?.contains(wanted) == true
            }
    }

    /// Whether an edit takes a record that the server has listed out of the query, as far as can be told here.
    func excludes(_ edited: Model, listedAs stored: Model) -> Bool {
        !matches(edited) && matches(stored) || assumed.contains { edited.restValue(of: $0) != stored.restValue(of: $0) }
    }

    /// False for both orders of records that tie. Text goes by code point, and nil is the largest value.
    func precedes(_ left: Model, _ right: Model) -> Bool {
        guard let (field, isAscending) = sort else { return false }
        let (first, second) = isAscending ? (left, right) : (right, left)
        guard let small = first.restValue(of: field)?.base else { return false }
        return second.restValue(of: field).map { Self.isLess(small, $0.base) } ?? true
    }

    /// Whether every server would put these two in this order. They differ on nulls, enums, letter case and punctuation.
    func surelyPrecedes(_ left: Model, _ right: Model) -> Bool {
        guard let (field, isAscending) = sort, precedes(left, right),
            let small = (isAscending ? left : right).restValue(of: field)?.base,
            let large = (isAscending ? right : left).restValue(of: field)?.base
        else { return false }
        guard let small = small as? String, let large = large as? String else {
            return small is any Comparable || small is Bool
        }
        let (first, second) = (small.lowercased(), large.lowercased())
        let parting = zip(first, second).first { $0 != $1 }
        return first < second
            && parting.map { [$0, $1].allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber) } } ?? true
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

extension RESTValue {
    fileprivate static func spelled(_ text: String) -> AnyHashable? { (try? Self(jsonValue: .string(text))).map { $0 } }
}
