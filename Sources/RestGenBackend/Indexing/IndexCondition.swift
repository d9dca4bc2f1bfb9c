import RestGenRuntime

/// A test that no posting answers, so that it is tried on each entry.
struct IndexCondition: Hashable {
    enum Relation: Hashable {
        case equal, unequal, atLeast, above, atMost, below
        /// These compare text in any letter case.
        case sameText, contains, startsWith, endsWith

        var comparesText: Bool { [.sameText, .contains, .startsWith, .endsWith].contains(self) }
    }

    /// It is enough that one column, or one item of a list in it, stands in the relation to one value.
    let columns: [IndexQuery.Column]
    let relation: Relation
    /// Nil stands for null. Text is in lower case if the relation compares text.
    let values: [JSONValue?]

    func holds(for entry: IndexEntry) -> Bool {
        let isFound = columns.contains { column in
            let terms = entry[column]?.array?.map(Optional.some) ?? [entry[column]]
            return terms.contains { term in values.contains { relates(term, to: $0) } }
        }
        return isFound != (relation == .unequal)
    }

    private func relates(_ term: JSONValue?, to value: JSONValue?) -> Bool {
        var text: String? { term?.string?.lowercased() }
        let part = value?.string ?? ""
        return switch relation {
        case .equal, .unequal: term == value
        case .atLeast: term != nil && !term.precedes(value)
        case .above: term != nil && value.precedes(term)
        case .atMost: term != nil && !value.precedes(term)
        case .below: term.precedes(value)
        case .sameText: text == part
        case .contains: text?.contains(part) ?? false
        case .startsWith: text?.hasPrefix(part) ?? false
        case .endsWith: text?.hasSuffix(part) ?? false
        }
    }
}
