import Foundation
import RestGenRuntime

/// The records, reached without a request.
extension Backend {
    package func resource(of model: any RESTModel.Type) throws -> String { try catalog.table(of: model).name }

    package func insert(_ records: [JSONValue], into resource: String, scope: [String: String], now: Date) throws
        -> [JSONValue]
    {
        try transact { transaction in
            let table = try transaction.catalog.table(named: resource)
            let entries = records.enumerated().map {
                BulkLoader.Entry(
                    table: table, scope: scope, json: $1, label: "\(table.name)[\($0)]", replacesPlaceholder: true)
            }
            return try BulkLoader(transaction: transaction, now: now).load(entries)
        }
    }

    package func insert(collections data: JSONValue, now: Date) throws {
        try transact {
            _ = try BulkLoader(transaction: $0, now: now).load(BulkLoader.entries(of: data, in: $0.catalog))
        }
    }

    package func update(_ json: JSONValue, of resource: String, scope: [String: String], now: Date) throws {
        try withStored(json, of: resource, scope: scope) { transaction, table, old in
            let entry = BulkLoader.Entry(table: table, scope: scope, json: json, label: table.name)
            var (values, extras) = try BulkLoader(transaction: transaction, now: now).parts(of: entry)
            for field in table.fields where field.shape.isOptional { values[field.name] = values[field.name] ?? .null }
            for key in table.parts(of: old.record).extras.keys { extras.addIfAbsent(key, .null) }
            _ = try RecordWriter(transaction, now: now).change(
                old, of: table, values: values, extras: extras, touches: false)
        }
    }

    package func delete(_ json: JSONValue, of resource: String, scope: [String: String]) throws {
        try withStored(json, of: resource, scope: scope) {
            try RecordRemover($0).remove($2.address, of: $1)
        }
    }

    package func records(of resource: String, scope: [String: String]) throws -> [JSONValue] {
        try transact {
            try $0.collections(of: $0.catalog.table(named: resource), in: scope).flatMap($0.records).map(\.value)
        }
    }

    package func records(of resource: String, offset: Int, limit: Int) throws -> (total: Int, records: [JSONValue]) {
        try transact { transaction in
            var result: (total: Int, records: [JSONValue]) = (0, [])
            for collection in try transaction.collections(of: transaction.catalog.table(named: resource), in: [:]) {
                let (start, wanted) = (max(0, offset - result.total), max(0, limit - result.records.count))
                result.records += try transaction.page(of: collection, offset: start, limit: wanted).map(\.value)
                result.total += try transaction.count(in: collection)
            }
            return result
        }
    }

    private func withStored(
        _ json: JSONValue, of resource: String, scope: Scope,
        _ work: (Transaction, Table, (address: RecordAddress, record: JSONValue)) throws -> Void
    ) throws {
        try transact { transaction in
            let table = try transaction.catalog.table(named: resource)
            let key = table.keyText(of: json)
            guard let old = try transaction.find(key, of: table, in: scope) else {
                throw MockError("there is no \(table.name) \(key)")
            }
            try BulkLoader.naming("\(table.name) \(key)") { try work(transaction, table, old) }
        }
    }
}
