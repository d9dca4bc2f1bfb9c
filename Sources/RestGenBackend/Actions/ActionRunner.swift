import Foundation
import RestGenRuntime
import RestGenWire

/// Carries out a route's action in a transaction.
struct ActionRunner {
    let call: RouteCall
    let content: RequestContent
    let transaction: Transaction
    let now: Date
    let ignoresUnknownParameters: Bool

    private var catalog: Catalog { transaction.catalog }
    private var finder: RecordFinder { RecordFinder(call: call, transaction: transaction, now: now) }
    private var body: BodyReader { BodyReader(route: call.route, content: content, catalog: catalog) }

    func perform() throws -> ActionResult {
        let inclusion = try Inclusion(call, transaction: transaction)
        var result = try act()
        try inclusion?.add(to: &result)
        return result
    }

    private func act() throws -> ActionResult {
        guard let table = call.table else { return try custom() }
        let parents = try finder.scopeParents(of: table)
        switch call.route.kind {
        case .action(.list): return call.returns(list: true) ? try list(table, parent: []) : try custom()
        case .nestedList(let index):
            return call.returns(list: true) ? try list(table, parent: finder.parent(index, of: table)) : try custom()
        case .action(.get), .action(.exists): return try answer(finder.existing(table).record)
        case .action(.create): return try create(table, under: parents)
        case .nestedCreate(let index):
            return try create(table, under: parents + finder.parent(index, of: table))
        case .action(.update), .action(.replace): return try update(table, under: parents)
        case .action(.delete):
            let old = try finder.existing(table)
            try RecordRemover(transaction).remove(old.address, of: table)
            return try answer(old.record)
        case .custom: return try custom()
        }
    }

    private func list(_ table: Table, parent: [RecordFinder.Parent]) throws -> ActionResult {
        let selection = try ListQuery(
            call, table: table, parent: parent, catalog: catalog, isStrict: !ignoresUnknownParameters)
        return try page(of: selection.rows(in: transaction), by: selection)
    }

    private func page(of rows: StoredRows, by selection: ListQuery) throws -> ActionResult {
        var answer = try Pager(call: call, rows: rows, body: content.value).answer()
        answer.appliedParameters.formUnion(selection.appliedParameters)
        return answer
    }

    private func create(_ table: Table, under parents: [RecordFinder.Parent]) throws -> ActionResult {
        var (values, extras) = try body.changes(to: table, except: fixed(in: table, by: parents))
        for (field, key) in parents { values[field.name] = key }
        for field in table.fields where values[field.name] == nil { values[field.name] = field.serverDefault }
        let writer = RecordWriter(transaction, now: now)
        let record = try writer.add(values, extras: extras, to: table, in: call.scope)
        try writer.checkParents(of: record, in: table, scope: call.scope)
        try writeChildren(of: record, in: table, with: writer)
        var answer = try answer(record)
        answer.headers["Location"] = call.location(of: record, in: table)
        return answer
    }

    private func update(_ table: Table, under parents: [RecordFinder.Parent]) throws -> ActionResult {
        let old = try finder.existing(table)
        var (values, extras) = try body.changes(to: table, except: fixed(in: table, by: parents))
        if call.route.body?.part == .draft {
            for field in table.fields where field.isOnDraft && values[field.name] == nil {
                values[field.name] = field.serverDefault ?? field.defaultValue ?? (field.shape.isOptional ? .null : nil)
            }
            for key in table.parts(of: old.record).extras.keys { extras.addIfAbsent(key, .null) }
        }
        for (field, key) in parents { values[field.name] = key }
        let writer = RecordWriter(transaction, now: now)
        let record = try writer.change(old, of: table, values: values, extras: extras, touches: true)
        try writeChildren(of: record, in: table, with: writer)
        return try answer(record)
    }

    /// The fields that are not read from the body with the rest: the path gives them, or they are about children.
    private func fixed(in table: Table, by parents: [RecordFinder.Parent]) -> Set<String> {
        Set(parents.map(\.field.name) + table.resource.associations.compactMap(\.attributesField))
    }

    private func writeChildren(of record: JSONValue, in table: Table, with writer: RecordWriter) throws {
        let children = table.resource.associations.compactMap {
            NestedAttributes($0, of: record, in: table, scope: call.scope, transaction: transaction, writer: writer)
        }
        let faults = try children.flatMap { try $0.write(from: content) }
        if !faults.isEmpty { throw Invalid(faults) }
    }

    /// A custom route gives its example; else what is stored, if it returns its own resource; else a synthesised value.
    private func custom() throws -> ActionResult {
        _ = try body.checked()
        guard let table = call.table, call.route.example == nil else { return try invented() }
        if call.key != nil { return try answer(finder.existing(table).record) }
        if call.returns(list: false), table.key == nil, let stored = try? finder.existing(table) {
            return try answer(stored.record)
        }
        guard call.returns(list: true) else { return try invented() }
        let selection = try ListQuery(call, table: table, parent: [], catalog: catalog, isStrict: false)
        let rows = try selection.rows(in: transaction)
        // A search that finds none of the stored records is an answer too.
        let isStored =
            try rows.count > 0
            || !selection.appliedParameters.isEmpty && transaction.first(of: table, in: call.scope) != nil
        return isStored ? try page(of: rows, by: selection) : try invented()
    }

    private func answer(_ record: JSONValue) throws -> ActionResult {
        call.returns(list: false) ? ActionResult(content: .record(record)) : try invented()
    }

    private func invented() throws -> ActionResult {
        guard let result = call.route.result else { return ActionResult(content: .nothing) }
        if result.isStream { return ActionResult(content: .stream(catalog.inventStream(result, of: call.route))) }
        var value = call.route.example ?? catalog.invent(result, named: call.route.name)
        let path = result.pagination?.items ?? JSONPath(steps: [])
        guard result.pagination != nil, let items = value[path]?.array ?? (path.steps.isEmpty ? nil : []) else {
            return ActionResult(content: .value(value))
        }
        var answer = try Pager(call: call, rows: InventedRows(items: items), body: content.value).answer()
        if case .records(let page) = answer.content { value.set(.array(page), at: path) }
        // A result that holds more than its list has the facts of its page as fields, each with a type of its own.
        let outer = result.envelope?.steps ?? []
        for (place, fact) in answer.members where !path.steps.isEmpty && place.steps.starts(with: outer) {
            let spellings: [JSONValue] = fact.isNull ? [fact, "", 0] : [fact, .string(fact.description)]
            let candidates = spellings.map { spelling in
                var changed = value
                changed.set(spelling, at: JSONPath(steps: Array(place.steps.dropFirst(outer.count))))
                return changed
            }
            value =
                candidates.first { (try? catalog.accepted($0, as: result.shape, isText: false)) != nil }
                ?? candidates[0]
        }
        answer.content = .value(value)
        return answer
    }
}
