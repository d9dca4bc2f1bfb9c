import RestGenRuntime

/// The order of a list: its sort, and then its keys if the server's pages show that it goes by them.
struct ListOrder<Model: RESTRecord> {
    private let rules: QueryRules<Model>
    /// Nil if the keys are no numbers, follow no order, or are too few to show one.
    private let keysAscend: Bool?
    /// Whether any two records were left to be ordered by something else than the sort. Until then, keys are a guess.
    private let hasTies: Bool
    /// Whether the server has sorted the pages as the rules would.
    private let isSortedAlike: Bool
    /// The other fields whose order the pages follow too, so that any of them could be the one that the server goes by.
    private let rivals: [QueryRules<Model>]

    init(rules: QueryRules<Model>, records: [Model]) {
        self.rules = rules
        let pairs = Array(zip(records, records.dropFirst()))
        let ties = pairs.filter { !rules.precedes($0, $1) }
        let steps = Set(ties.map { Self.keyPrecedes($0, $1) })
        keysAscend = steps.count == 1 ? steps.first ?? nil : nil
        hasTies = !ties.isEmpty
        isSortedAlike = !ties.contains { rules.precedes($1, $0) }
        let sample = ties.prefix(256)
        rivals = (keysAscend == nil ? [] : Model.restNames)
            .flatMap { [QueryRules(sortingBy: $0, isAscending: true), QueryRules(sortingBy: $0, isAscending: false)] }
            .filter { rival in !sample.contains { rival.precedes($1, $0) } && sample.contains { rival.precedes($0, $1) }
            }
    }

    /// Whether the server is sure to put these two in this order. Nil stands for an end of the list.
    func isSure(_ left: Model?, before right: Model?) -> Bool {
        guard let left, let right else { return true }
        guard isSortedAlike, precedes(left, right) else { return false }
        if rules.precedes(left, right) { return rules.surelyPrecedes(left, right) }
        return hasTies && !hasRival(left, before: right)
    }

    /// Whether some field that the server may go by would put these two the other way round.
    func hasRival(_ left: Model?, before right: Model?) -> Bool {
        guard let left, let right, !rules.precedes(left, right) else { return false }
        return rivals.contains { $0.precedes(right, left) }
    }

    func precedes(_ left: Model?, _ right: Model?) -> Bool {
        guard let left, let right else { return false }
        if rules.precedes(left, right) { return true }
        guard let keysAscend = hasTies ? keysAscend : true, !rules.precedes(right, left) else { return false }
        return (keysAscend ? Self.keyPrecedes(left, right) : Self.keyPrecedes(right, left)) ?? false
    }

    /// Whether the pages have shown no order at all, so that any change may move a record.
    var isUnknown: Bool { !rules.isSorted && keysAscend == nil }

    private static func keyPrecedes(_ left: Model, _ right: Model) -> Bool? {
        guard let left = number(left), let right = number(right) else { return nil }
        return left < right
    }

    private static func number(_ record: Model) -> Int64? {
        let key = record.restAnyKey
        let number = (key as? Int).map(Int64.init) ?? key as? Int64
        // A provisional key stands for one that is larger than any so far.
        return number.map { $0 < -1_000_000_000_000_000 && $0 != .min ? -$0 : $0 }
    }
}
