import Foundation
import RestGenBlueprint
import RestGenRuntime

/// Carries out a route's action in a transaction.
struct Performer {
    let call: Call
    let content: RequestContent
    let transaction: Transaction
    let now: Date
    let ignoresUnknownParameters: Bool

    private var catalog: Catalog { transaction.catalog }

    func perform() throws -> Answer {
        guard let table = call.table else { return try custom() }
        switch call.route.kind {
        case .action(.list): return call.returns(list: true) ? try list(table, parent: nil) : try custom()
        case .nestedList(let index):
            return call.returns(list: true) ? try list(table, parent: parent(index, of: table)) : try custom()
        case .action(.get), .action(.exists): return answer(try existing(table).record)
        case .action(.create): return try create(table, parent: nil)
        case .nestedCreate(let index): return try create(table, parent: parent(index, of: table))
        case .action(.update), .action(.replace): return try update(table)
        case .action(.delete):
            let old = try existing(table)
            try RecordRemover(transaction).remove(old.address, of: table)
            return answer(old.record)
        case .custom: return try custom()
        }
    }

    private func list(_ table: Table, parent: (field: Blueprint.Field, key: JSONValue)?) throws -> Answer {
        let selection = try Selection(
            call, table: table, parent: parent, catalog: catalog, isStrict: !ignoresUnknownParameters)
        return try Pager(call: call, rows: selection.rows(in: transaction)).answer()
    }

    private func create(_ table: Table, parent: (field: Blueprint.Field, key: JSONValue)?) throws -> Answer {
        var (values, extras) = try changes(to: table, except: parent?.field.name)
        if let parent { values[parent.field.name] = parent.key }
        let writer = RecordWriter(transaction, now: now)
        let record = try writer.add(values, extras: extras, to: table, in: call.scope)
        try writer.checkParents(of: record, in: table, scope: call.scope)
        var answer = answer(record)
        answer.headers["Location"] = location(of: record, in: table)
        return answer
    }

    private func update(_ table: Table) throws -> Answer {
        let old = try existing(table)
        var (values, extras) = try changes(to: table, except: nil)
        if call.route.body?.part == .draft {
            for field in table.fields where field.isOnDraft && values[field.name] == nil {
                values[field.name] = field.defaultValue ?? .null
            }
            for key in table.parts(of: old.record).extras.keys { extras.addIfAbsent(key, .null) }
        }
        return answer(
            try RecordWriter(transaction, now: now).change(
                old, of: table, values: values, extras: extras, touches: true))
    }

    /// A custom route gives its example; else what is stored, if it returns its own resource; else a synthesised value.
    private func custom() throws -> Answer {
        _ = try checkedBody()
        guard let table = call.table, call.route.example == nil else { return invented() }
        if call.key != nil { return answer(try existing(table).record) }
        if call.returns(list: false), table.key == nil, let stored = try? existing(table) {
            return answer(stored.record)
        }
        guard call.returns(list: true) else { return invented() }
        let rows = try Selection(call, table: table, parent: nil, catalog: catalog, isStrict: false).rows(
            in: transaction)
        return rows.count > 0 ? try Pager(call: call, rows: rows).answer() : invented()
    }

    private func answer(_ record: JSONValue) -> Answer {
        call.returns(list: false) ? Answer(content: .record(record)) : invented()
    }

    private func invented() -> Answer {
        guard let result = call.route.result else { return Answer(content: .nothing) }
        let value = call.route.example ?? catalog.invent(result, named: call.route.name)
        guard result.pagination != nil, let items = value.array else { return Answer(content: .value(value)) }
        var answer =
            (try? Pager(call: call, rows: Rows(items.enumerated().map { (String($0), $1) })).answer())
            ?? Answer(content: .records([]))
        if case .records(let page) = answer.content { answer.content = .value(.array(page)) }
        return answer
    }

    /// The addressed record. A route that names no key, such as `GET /me`, has the first.
    private func existing(_ table: Table) throws -> (address: Address, record: JSONValue) {
        if let key = call.key {
            guard let found = try transaction.find(key, of: table, in: call.scope) else {
                throw Refusal(
                    status: 404, message: "there is no \(table.name) with the \(table.key?.name ?? "key") \(key)")
            }
            return found
        }
        for collection in try transaction.collections(of: table, in: call.scope) {
            if let first = try transaction.page(of: collection, offset: 0, limit: 1).first {
                return (Address(collection: collection, key: first.key), first.value)
            }
        }
        // A singleton that cannot be created is always there.
        let isCreated = catalog.blueprint.routes.contains {
            $0.resource == table.index && [.action(.create), .action(.delete)].contains($0.kind)
        }
        guard table.key == nil, !isCreated else { throw Refusal(status: 404, message: "there is no \(table.name)") }
        let record = try RecordWriter(transaction, now: now).add([:], extras: [:], to: table, in: call.scope)
        return (Address(collection: table.collection(in: call.scope), key: Table.singletonKey), record)
    }

    /// The foreign key that a nested route fixes.
    private func parent(_ index: Int, of table: Table) throws -> (field: Blueprint.Field, key: JSONValue)? {
        let relation = table.resource.parents[index]
        let parent = catalog.tables[relation.resource]
        guard let text = call.parentKey, let field = table.field(named: relation.foreignKey), let key = parent.key
        else { return nil }
        guard let found = try transaction.find(text, of: parent, in: call.scope) else {
            throw Refusal(status: 404, message: "there is no \(parent.name) with the \(key.name) \(text)")
        }
        return (field, found.record[key.path].flatMap(key.shape.plain).flatMap(field.shape.wire) ?? .null)
    }

    /// The stored fields that the body sets, in the standard recipe's spelling.
    private func changes(to table: Table, except fixed: String?) throws -> (
        values: [String: JSONValue], extras: JSONObject
    ) {
        guard let body = call.route.body, body.part != .value, body.shape.core == .named(table.resource.type) else {
            // The body is a type of its own, so the record takes whichever of its members fit.
            let given = try checkedBody() ?? [:]
            let fields = table.fields.filter { ($0.isOnDraft || $0.isOnPatch) && !(given[$0.path] ?? .null).isNull }
            let values = fields.compactMap { field in
                try? Validator.run(catalog) { try $0.values(of: [field], in: given) { _ in false } }
            }
            return (values.reduce(into: [:]) { $0.merge($1) { $1 } }, [:])
        }
        let all = body.recipe.flatMap { table.object.recipes[$0] } ?? table.object.fields
        let fields = all.filter { (body.part == .draft ? $0.isOnDraft : $0.isOnPatch) && $0.name != fixed }
        let json = content.value ?? [:]
        guard json.object != nil || RecordLayout.isArray(fields) else {
            throw Refusal(status: 400, message: "the body must be an object, not \(json.kind.phrase)")
        }
        return try Validator.run(catalog, isText: content.isText) { validator in
            let values = try validator.values(of: fields, in: json) { _ in body.part == .draft }
            return (
                Table.respelled(values, from: fields, to: table.fields),
                try validator.extras(of: table.object, besides: all, in: json)
            )
        }
    }

    private func checkedBody() throws -> JSONValue? {
        guard let body = call.route.body, body.encoding != .raw, content.value != nil || !body.shape.isOptional else {
            return nil
        }
        let json = content.value ?? [:]
        return try Validator.run(catalog, isText: content.isText) { validator in
            guard case .named(let type) = body.shape.core, let object = catalog.blueprint.object(type),
                !json.isNull || !body.shape.isOptional
            else {
                // Under a recipe, the items of a list are not in the form that their shape describes.
                return body.recipe == nil ? try validator.check(json, as: body.shape) : json
            }
            let fields = body.recipe.flatMap { object.recipes[$0] } ?? object.fields
            guard body.part != .value else { return try validator.check(json, as: object, by: fields) }
            _ = try validator.values(of: fields.filter { body.part == .draft ? $0.isOnDraft : $0.isOnPatch }, in: json)
            { _ in body.part == .draft }
            return json
        }
    }

    private func location(of record: JSONValue, in table: Table) -> String {
        let key =
            table.key.flatMap { record[$0.path] }.map { PercentEncoding.escape($0.string ?? $0.description) } ?? ""
        let route = catalog.blueprint.routes.first {
            $0.resource == table.index && $0.placeholders.contains { $0.role == .key } && $0.kind != .custom
        }
        let path = (route?.path ?? table.resource.path).parts.map { part in
            switch part {
            case .literal(let text): text
            case .placeholder(let name):
                table.scopeNames.contains(name) ? PercentEncoding.escape(call.scope[name] ?? "") : key
            }
        }
        return call.root + path.joined() + (route == nil && table.key != nil ? "/" + key : "")
    }
}

extension Catalog {
    /// A synthesised result, laid out as the route's recipe says.
    fileprivate func invent(_ result: Blueprint.Reply, named name: String) -> JSONValue {
        func respelled(_ value: JSONValue, _ shape: Shape) -> JSONValue {
            switch (shape.unwrapped, value) {
            case (.list(let item), .array(let items)): return .array(items.map { respelled($0, item) })
            case (.map(let item), .object(let members)):
                return .object(JSONObject(members.map { ($0.key, respelled($0.value, item)) }))
            case (.named(let type), _):
                guard let object = blueprint.object(type),
                    let others = result.recipe.flatMap({ object.recipes[$0] })?.filter(\.isOnModel)
                else { return value }
                let values = object.fields.reduce(into: [String: JSONValue]()) { $0[$1.name] = value[$1.path] }
                return RecordLayout(others).record(Table.respelled(values, from: object.fields, to: others))
            default: return value
            }
        }
        return respelled(synthesizer.value(of: result.shape.unwrapped, named: name, salt: 0), result.shape)
    }
}
