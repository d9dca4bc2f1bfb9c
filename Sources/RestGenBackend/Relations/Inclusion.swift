import RestGenRuntime
import RestGenWire

/// The related records that a read asks for. Each is found by its key or through an index, never by a scan.
struct Inclusion {
    private typealias Found = (address: RecordAddress, record: JSONValue)

    private let table: Table
    private let scope: Scope
    private let transaction: Transaction
    /// Each relation once; a polymorphic one has several associations.
    private var asked: [[Blueprint.Association]] = []

    /// Nil if the call asks for none. An unknown word is a 400.
    init?(_ call: RouteCall, transaction: Transaction) throws {
        guard let table = call.table else { return nil }
        (self.table, scope, self.transaction) = (table, call.scope, transaction)
        for parameter in call.prepared.includeParameters {
            let offered = table.resource.associations.filter { $0.include?.parameter == parameter }
            let style = offered.first?.include?.style ?? .comma
            for word in style.words(in: call.query.texts(parameter)) {
                let named = offered.filter { $0.include?.word == word }
                guard let name = named.first?.name else {
                    let words = Set(offered.compactMap(\.include?.word)).sorted().joined(separator: ", ")
                    throw Refusal(status: 400, message: "'\(parameter)' cannot include '\(word)', only \(words)")
                }
                if !asked.contains(where: { $0[0].name == name }) { asked.append(named) }
            }
        }
        if asked.isEmpty { return nil }
    }

    func add(to result: inout ActionResult) throws {
        let records: [JSONValue]
        switch result.content {
        case .record(let record): records = [record]
        case .records(let page): records = page
        case .nothing, .value, .stream: return
        }
        result.embedded = records.map { _ in [] }
        var listed: [JSONPath: Set<RecordAddress>] = [:]
        for alternatives in asked {
            guard let include = alternatives[0].include else { continue }
            if include.beside == nil {
                let isOne = [.belongsTo, .hasOne].contains(alternatives[0].kind)
                for (position, record) in records.enumerated() {
                    let found = try alternatives.flatMap { try related(to: record, by: $0) }.map(\.record)
                    result.embedded[position].append((include.path, isOne ? found.first ?? .null : .array(found)))
                }
            }
            for association in alternatives {
                guard let path = association.include?.beside else { continue }
                let found = try records.map { try related(to: $0, by: association) }
                for (position, own) in found.enumerated() {
                    guard let keys = keys(of: own, by: association, at: include.path) else { break }
                    result.embedded[position].append((include.path, keys))
                }
                let new = found.joined().filter { listed[path, default: []].insert($0.address).inserted }.map(\.record)
                if let known = result.beside.firstIndex(where: { $0.path == path }) {
                    result.beside[known].records += new
                } else {
                    result.beside.append((path, new))
                }
            }
        }
    }

    /// What says which of the records beside the data are a record's own; nil if one of its fields has that place.
    private func keys(of found: [Found], by association: Blueprint.Association, at path: JSONPath) -> JSONValue? {
        guard association.kind != .belongsTo, association.kind != .keys,
            !table.fields.contains(where: { $0.path == path }),
            let key = transaction.catalog.tables[association.resource].key
        else { return nil }
        let keys = found.compactMap { $0.record[key.path] }
        return association.kind == .hasOne ? keys.first ?? .null : .array(keys)
    }

    private func related(to record: JSONValue, by association: Blueprint.Association) throws -> [Found] {
        let target = transaction.catalog.tables[association.resource]
        switch association.kind {
        case .belongsTo, .keys:
            return try named(in: [record], of: table, by: association.foreignKey, target: target)
        case .hasMany, .hasOne:
            let found = try children(of: record, in: target, by: association.foreignKey)
            return association.kind == .hasOne ? Array(found.prefix(1)) : found
        case .through:
            guard let join = association.join.map({ transaction.catalog.tables[$0] }),
                let otherKey = association.otherKey
            else { return [] }
            let joins = try children(of: record, in: join, by: association.foreignKey).map(\.record)
            return try named(in: joins, of: join, by: otherKey, target: target)
        }
    }

    /// The records of `target` that a field of these records names, each once.
    private func named(in records: [JSONValue], of holder: Table, by field: String, target: Table) throws -> [Found] {
        guard let reference = holder.reference(by: field, to: target) else { return [] }
        var seen: Set<String> = []
        return try records.flatMap { holder.keys(namedBy: reference, in: $0) }.filter { seen.insert($0).inserted }
            .compactMap { try transaction.find($0, of: target, in: scope) }
    }

    private func children(of record: JSONValue, in child: Table, by field: String) throws -> [Found] {
        guard let reference = child.reference(by: field, to: table) else { return [] }
        return try transaction.records(of: child, in: scope, naming: table.keyText(of: record), by: reference)
    }
}
