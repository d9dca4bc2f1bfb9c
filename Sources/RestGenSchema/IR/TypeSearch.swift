/// Tells which types lead to a marked one, reading each type once however many are asked about.
package final class TypeSearch {
    private var known: [TypeID: Bool] = [:]

    package init() {}

    /// - Parameter read: Whether a type is itself marked, and what it holds. Only `named` types are followed.
    package func leadsToMark(from root: TypeID, read: (TypeID) -> (isMarked: Bool, held: [TypeReference])) -> Bool {
        if let answer = known[root] { return answer }
        known[root] = false
        var (pending, marked, holders) = ([root], [TypeID](), [TypeID: [TypeID]]())
        while let id = pending.popLast() {
            let (isMarked, held) = read(id)
            if isMarked { marked.append(id) }
            for case .named(let next) in held {
                holders[next, default: []].append(id)
                if known[next] == true { marked.append(id) }
                guard known[next] == nil else { continue }
                known[next] = false
                pending.append(next)
            }
        }
        while let id = marked.popLast() {
            if known.updateValue(true, forKey: id) == false { marked += holders[id] ?? [] }
        }
        return known[root] == true
    }
}
