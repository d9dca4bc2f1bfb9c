import RestGenWire

/// What the name of a list's parameter says that it does.
enum ParameterMeaning {
    case search, order, direction
    case comparison(Blueprint.Field, IndexCondition.Relation)
    /// Equality with one of several values that commas separate.
    case membership(Blueprint.Field)
    case nullness(Blueprint.Field)

    private static let searchNames: Set<String> = [
        "q", "query", "search", "searchterm", "searchtext", "searchquery", "searchstring", "term", "keyword",
        "keywords",
    ]
    private static let orderNames: Set<String> = [
        "sort", "sortby", "sortkey", "sortfield", "sortcolumn", "sorting", "ordering", "orderby",
    ]
    private static let directionNames: Set<String> = [
        "order", "direction", "dir", "sortorder", "sortdirection", "sortdir", "orderdirection", "orderdir",
    ]
    private static let suffixes: [String: IndexCondition.Relation] = [
        "greaterthanorequal": .atLeast, "lessthanorequal": .atMost, "greaterthan": .above, "lessthan": .below,
        "istartswith": .startsWith, "startswith": .startsWith, "iendswith": .endsWith, "endswith": .endsWith,
        "icontains": .contains, "contains": .contains, "ilike": .contains, "like": .contains, "notequals": .unequal,
        "equals": .equal, "iexact": .sameText, "exact": .equal, "before": .below, "after": .above, "since": .atLeast,
        "until": .atMost, "from": .atLeast, "gte": .atLeast, "lte": .atMost, "min": .atLeast, "max": .atMost,
        "neq": .unequal, "not": .unequal, "gt": .above, "lt": .below, "ge": .atLeast, "le": .atMost, "to": .atMost,
        "ne": .unequal, "eq": .equal,
    ]
    private static let prefixes: [String: IndexCondition.Relation] = [
        "min": .atLeast, "max": .atMost, "from": .atLeast, "to": .atMost,
    ]

    /// Nil if the name says nothing about these fields, or could be about several.
    init?(of name: String, among fields: [Blueprint.Field]) {
        var words = Self.words(of: name)
        if words.count > 1, words[0] == "filter" { words.removeFirst() }
        let whole = words.joined()
        if let field = Self.field(spelled: whole, among: fields) {
            self = .comparison(field, .equal)
        } else if Self.searchNames.contains(whole) {
            self = .search
        } else if Self.orderNames.contains(whole) {
            self = .order
        } else if Self.directionNames.contains(whole) {
            self = .direction
        } else if let meaning = Self.comparison(in: words, among: fields) {
            self = meaning
        } else {
            return nil
        }
    }

    /// The field of that name; else the one number or time that it is short for, as `price` is for `unitPrice`.
    static func field(called name: String, among fields: [Blueprint.Field]) -> Blueprint.Field? {
        let stem = words(of: name).joined()
        if let field = field(spelled: stem, among: fields) { return field }
        let near = fields.filter { field in
            guard case .scalar(let scalar) = field.shape.core else { return false }
            let own = words(of: field.name)
            // `max_count` and `max_size` tend to be about the list.
            if scalar.isNumber { return own.last == stem && !["id", "count", "size"].contains(stem) }
            return (scalar == .datetime || scalar == .date)
                && own.filter { !["at", "on", "date", "time"].contains($0) }.joined() == stem
        }
        return near.count == 1 ? near[0] : nil
    }

    private static func comparison(in words: [String], among fields: [Blueprint.Field]) -> ParameterMeaning? {
        for cut in words.indices.dropFirst().reversed() {
            let (head, tail) = (words[..<cut].joined(), words[cut...].joined())
            if let field = field(called: head, among: fields) {
                if tail == "in" { return .membership(field) }
                if tail == "isnull" { return .nullness(field) }
                if let relation = suffixes[tail] { return .comparison(field, relation) }
            }
            if let relation = prefixes[head], let field = field(called: tail, among: fields) {
                return .comparison(field, relation)
            }
        }
        // `ids` is about `id`, and `tag` about the list `tags`.
        let whole = words.joined()
        if whole.hasSuffix("s"), let field = field(spelled: String(whole.dropLast()), among: fields) {
            return .membership(field)
        }
        return field(spelled: whole + "s", among: fields.filter(\.shape.isList)).map { .comparison($0, .equal) }
    }

    private static func field(spelled name: String, among fields: [Blueprint.Field]) -> Blueprint.Field? {
        fields.first { words(of: $0.path.description).joined() == name } ?? fields.first { $0.name.foldedName == name }
    }

    /// In lower case. `price__gte`, `priceGte` and `price[gte]` have the same.
    private static func words(of name: String) -> [String] {
        name.split { !$0.isLetter && !$0.isNumber }.flatMap { run in
            var words: [String] = [""]
            for (letter, before) in zip(run, " " + run) {
                if letter.isUppercase, before.isLowercase { words.append("") }
                words[words.count - 1] += letter.lowercased()
            }
            return words
        }
    }
}
