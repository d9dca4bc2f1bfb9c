import RestGenRuntime
import RestGenWire

/// The filters and the order that a list's query asks for.
struct ListQuery {
    private let call: RouteCall
    private let table: Table
    /// A record passes if each field has, or as a list holds, one of the values.
    private var filters: [(field: Blueprint.Field, values: Set<JSONValue?>)] = []
    private var order: [(field: Blueprint.Field, isDescending: Bool)] = []
    private var guessed: GuessedQuery?
    private var batchParameter: String?

    /// With `isStrict`, a parameter that the route does not have is refused.
    init(
        _ call: RouteCall, table: Table, parent: [RecordFinder.Parent], catalog: Catalog, isStrict: Bool
    ) throws {
        (self.call, self.table) = (call, table)
        for (field, key) in parent { filters.append((field, [field.shape.comparable(key)])) }
        guard !call.query.fields.isEmpty || table.resource.filters.contains(where: { $0.assumed != nil }) else {
            return
        }
        let (sort, pagination) = (table.resource.sort, call.route.result?.pagination)
        var known =
            [
                sort?.parameter, sort?.directionParameter, pagination?.parameter, pagination?.sizeParameter,
            ]
            .compactMap { $0 } + call.route.auth.parameters + call.route.query.map(\.name)
        known += call.prepared.includeParameters
        let batch = call.route.kind == .action(.list) ? table.resource.batch : nil
        // The list may declare the parameter of its batches too.
        known.removeAll { $0 == batch?.parameter }
        let byKey = table.key.map { key in
            [batch?.parameter, key.path.description].compactMap { $0 }.map {
                Blueprint.Filter(name: $0, field: key.name)
            }
        }
        for filter in table.resource.filters + (byKey ?? []) where !known.contains(filter.name) {
            known.append(filter.name)
            var texts = call.query.texts(filter.name)
            if let batch, filter.name == batch.parameter {
                // Integers hold no commas, so they can be told apart in any style.
                let keys = batch.style.words(in: table.hasIntegerKey ? ListStyle.comma.words(in: texts) : texts)
                if !keys.isEmpty || batch.style != .repeat { texts = keys }
                batchParameter = filter.name
            }
            if texts.isEmpty, call.route.kind != .custom, let assumed = filter.assumed { texts = [assumed] }
            guard let field = table.field(named: filter.field), !texts.isEmpty,
                !texts.contains(where: { $0 == filter.all })
            else { continue }
            var shape = field.shape
            if case .list(let item) = field.shape.core { shape = item }
            filters.append(
                (
                    field,
                    Set(
                        try texts.map {
                            shape.comparable(try RouteCall.read(.string($0), as: shape, named: filter.name, catalog))
                        })
                ))
        }
        if isStrict, !call.route.query.contains(where: { $0.style == .flat || $0.style == .bare }),
            let stray = call.query.fields.first(where: { field in
                !known.contains { field.name == $0 || field.name == $0 + "[]" }
                    && !call.route.query.contains { field.name.hasPrefix($0.name + "[") }
            })
        {
            throw Refusal(
                status: 400,
                message: "'\(stray.name)' is not a parameter of this list, which takes \(known.joined(separator: ", "))"
            )
        }
        if let sort { try readOrder(sort) }
        if !call.route.query.isEmpty { guessed = GuessedQuery(call, table: table, catalog: catalog) }
    }

    var appliedParameters: Set<String> { (guessed?.applied ?? []).union(batchParameter.map { [$0] } ?? []) }

    func rows(in transaction: Transaction) throws -> StoredRows {
        try StoredRows(
            of: table, in: call.scope,
            filters: filters.compactMap { field, values in
                table.indexed.column(of: field).map { IndexQuery.Filter(column: $0, values: values) }
            },
            conditions: guessed?.conditions ?? [],
            order: order.compactMap { field, isDescending in
                table.indexed.column(of: field).map { IndexQuery.Order(column: $0, isDescending: isDescending) }
            } + (guessed?.order ?? []), transaction: transaction)
    }

    private mutating func readOrder(_ sort: Blueprint.Sort) throws {
        func words(_ name: String?) -> [Substring] {
            name.map { call.query.texts($0).flatMap { $0.split(separator: ",") } } ?? []
        }
        let directions = words(sort.directionParameter).map { $0.lowercased() }
        if let odd = directions.first(where: { $0 != "asc" && $0 != "desc" }) {
            throw Refusal(status: 400, message: "'\(sort.directionParameter ?? "")' must be asc or desc, not '\(odd)'")
        }
        for (index, word) in words(sort.parameter).enumerated() {
            let isMarked = word.hasPrefix("-") && !sort.options.contains { $0.name == word }
            guard let option = sort.options.first(where: { $0.name == word.dropFirst(isMarked ? 1 : 0) }),
                let field = table.field(named: option.field)
            else {
                let names = sort.options.map(\.name).joined(separator: ", ")
                throw Refusal(status: 400, message: "the list cannot be sorted by '\(word)', only by \(names)")
            }
            guard !order.contains(where: { $0.field.name == field.name }) else { continue }
            order.append((field, isMarked || directions.dropFirst(index).first == "desc"))
        }
    }
}
