import RestGenJSON

/// Finds the keys under which some objects hold more of their own kind.
struct Recursion {
    /// Under any other key, the inner objects must have that key too: a company is no user for having an id and a name.
    private static let kinWords: Set<String> = ["child", "children", "manager", "parent", "replies"]

    /// The given objects, and all of their kind inside them.
    private(set) var objects: [JSONObject]
    private(set) var fields: [String: InferredType] = [:]

    init(_ outer: [JSONObject]) {
        objects = outer
        let columns = MemberValues.all(of: outer)
        var found: [(key: String, isList: Bool)] = []
        for column in columns where !column.key.isEmpty {
            guard let first = column.values.first, first.array != nil || first.object != nil else { continue }
            let inner = Set(column.values.flatMap { $0.array ?? [$0] }.flatMap { $0.object?.keys ?? [] })
            guard inner.contains(column.key) || Self.kinWords.contains(column.key), !inner.isEmpty else { continue }
            let (own, theirs) = (Set(columns.map(\.key)), inner.union([column.key]))
            if own.intersection(theirs).count * 4 >= own.union(theirs).count * 3 {
                found.append((column.key, first.array != nil))
            }
        }
        var all = outer
        var next = 0
        while next < all.count, !found.isEmpty {
            for (key, isList) in found {
                guard let value = all[next][key], !value.isNull else { continue }
                guard let items = isList ? value.array : [value], items.allSatisfy({ $0.object != nil }) else { return }
                all += items.compactMap(\.object)
            }
            next += 1
        }
        objects = all
        for (key, isList) in found { fields[key] = isList ? .list(.itself) : .itself }
    }
}
