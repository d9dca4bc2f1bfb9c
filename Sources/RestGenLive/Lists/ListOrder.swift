import RestGenRuntime

/// The order of a list: its sort, and then its keys if the server's pages show that it goes by them.
struct ListOrder<Model: RESTRecord> {
    private let rules: QueryRules<Model>
    /// Nil if the keys are no numbers, or follow no order.
    private let keysAscend: Bool?

    init(rules: QueryRules<Model>, records: [Model]) {
        self.rules = rules
        let steps = zip(records, records.dropFirst()).filter { !rules.precedes($0, $1) }.map {
            Self.keyPrecedes($0, $1)
        }
        keysAscend = steps.allSatisfy { $0 == true } ? true : steps.allSatisfy { $0 == false } ? false : nil
    }

    /// Whether a record's place among others can be worked out.
    func canPlace(_ record: Model) -> Bool { rules.isSorted || (keysAscend != nil && Self.number(record) != nil) }

    func precedes(_ left: Model?, _ right: Model?) -> Bool {
        guard let left, let right else { return false }
        if rules.precedes(left, right) { return true }
        guard let keysAscend, !rules.precedes(right, left) else { return false }
        return (keysAscend ? Self.keyPrecedes(left, right) : Self.keyPrecedes(right, left)) ?? false
    }

    private static func keyPrecedes(_ left: Model, _ right: Model) -> Bool? {
        guard let left = number(left), let right = number(right) else { return nil }
        return left < right
    }

    private static func number(_ record: Model) -> Int64? {
        let key = record.restAnyKey
        return (key as? Int).map(Int64.init) ?? key as? Int64
    }
}
