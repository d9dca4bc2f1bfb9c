import RestGenRuntime
import RestGenWire

/// The conditions and the order that a list's own parameters ask for, going by their names.
struct GuessedQuery {
    private(set) var conditions: [IndexCondition] = []
    private(set) var order: [IndexQuery.Order] = []
    /// The parameters that were understood, with their values.
    private(set) var applied: Set<String> = []

    private let table: Table
    private let catalog: Catalog

    /// Whether each word means descending.
    private static let directions: [String: Bool] = [
        "asc": false, "ascending": false, "desc": true, "descending": true,
    ]

    init(_ call: RouteCall, table: Table, catalog: Catalog) {
        (self.table, self.catalog) = (table, catalog)
        var turn: (name: String, isDescending: Bool)?
        for name in call.ownParameters {
            guard let meaning = ParameterMeaning(of: name, among: table.fields) else { continue }
            let style = call.route.query.first { $0.name == name }?.style ?? .repeat
            let texts = style.words(in: call.query.texts(name))
            if case .direction = meaning, texts.count == 1, let isDescending = Self.directions[texts[0].lowercased()] {
                turn = (name, isDescending)
            } else if texts.isEmpty || apply(meaning, of: name, to: texts) {
                applied.insert(name)
            }
        }
        if let turn, !order.isEmpty {
            order = order.map {
                IndexQuery.Order(column: $0.column, isDescending: $0.isDescending || turn.isDescending)
            }
            applied.insert(turn.name)
        }
    }

    /// False, with nothing changed, if the values make no sense for the meaning.
    private mutating func apply(_ meaning: ParameterMeaning, of name: String, to texts: [String]) -> Bool {
        switch meaning {
        case .search:
            let columns = table.fields.filter { Self.item(of: $0).core == .scalar(.string) }
                .compactMap(table.indexed.column)
            guard !columns.isEmpty else { return false }
            // Django's `search` takes its words in any order and from any fields.
            let parts = name == "search" ? texts.flatMap { $0.split(separator: " ").map(String.init) } : texts
            conditions += parts.map {
                IndexCondition(columns: columns, relation: .contains, values: [.string($0.lowercased())])
            }
            return true
        case .order, .direction:
            return readOrder(texts)
        case .comparison(let field, let relation):
            return add(field, relation, texts)
        case .membership(let field):
            return add(field, .equal, texts.flatMap { $0.split(separator: ",").map(String.init) })
        case .nullness(let field):
            guard let isNull = ScalarType.bool.read(.string(texts[0]), isText: true)?.bool,
                let column = table.indexed.column(of: field)
            else { return false }
            conditions.append(IndexCondition(columns: [column], relation: isNull ? .equal : .unequal, values: [nil]))
            return true
        }
    }

    private mutating func add(_ field: Blueprint.Field, _ relation: IndexCondition.Relation, _ texts: [String]) -> Bool
    {
        let shape = Self.item(of: field)
        let values: [JSONValue] = texts.compactMap { text in
            if relation.comparesText { return shape.core == .scalar(.string) ? .string(text.lowercased()) : nil }
            return spellings(of: text, for: shape, relation)
                .compactMap { try? catalog.accepted(.string($0), as: shape, isText: true) }.first
                .flatMap(shape.comparable)
        }
        guard values.count == texts.count, let column = table.indexed.column(of: field) else { return false }
        conditions.append(IndexCondition(columns: [column], relation: relation, values: values))
        return true
    }

    /// A day can bound a time, and then counts as a whole.
    private func spellings(of text: String, for shape: Shape, _ relation: IndexCondition.Relation) -> [String] {
        guard shape.core == .scalar(.datetime), relation != .equal, relation != .unequal else { return [text] }
        return [text + (relation == .atMost || relation == .above ? "T23:59:59.999999Z" : "T00:00:00Z"), text]
    }

    /// Reads `-price,name`, `price,desc`, `price desc`, `price:desc` and `price_desc`.
    private mutating func readOrder(_ texts: [String]) -> Bool {
        var terms: [IndexQuery.Order] = []
        for word in texts.flatMap({ $0.split { ", :".contains($0) } }) {
            if let isDescending = Self.directions[word.lowercased()], !terms.isEmpty {
                terms[terms.count - 1].isDescending = isDescending
                continue
            }
            let ending = Self.directions.first { word.lowercased().hasSuffix($0.key) }
            let whole = ParameterMeaning.field(called: String(word), among: table.fields)
            let stem = ending.flatMap {
                ParameterMeaning.field(called: String(word.dropLast($0.key.count)), among: table.fields)
            }
            guard let column = (whole ?? stem).flatMap(table.indexed.column) else { return false }
            terms.append(
                IndexQuery.Order(
                    column: column, isDescending: word.hasPrefix("-") || (whole == nil && ending?.value == true)))
        }
        for term in terms where !order.contains(where: { $0.column == term.column }) { order.append(term) }
        return true
    }

    private static func item(of field: Blueprint.Field) -> Shape {
        if case .list(let item) = field.shape.core { item } else { field.shape }
    }
}
