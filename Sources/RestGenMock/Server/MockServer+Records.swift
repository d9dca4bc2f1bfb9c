import Foundation
import RestGenRuntime

/// The records, reached without a request. `scope` gives the placeholders of a resource whose path has any.
extension MockServer {
    /// Stores a record, and gives it back with a key of its own if it had a fixture's. Throws a `MockError` if it is bad.
    @discardableResult
    public func insert<Model: RESTModel>(_ record: Model, scope: [String: String] = [:]) throws -> Model {
        try insert([record], scope: scope).first ?? record
    }

    /// Stores all of the records, or none.
    @discardableResult
    public func insert<Model: RESTModel>(_ records: [Model], scope: [String: String] = [:]) throws -> [Model] {
        try insert(records.map { try $0.jsonValue() }, into: catalog.table(of: Model.self).name, scope: scope).map(
            Model.init(jsonValue:))
    }

    /// Stores all of the records, given in wire form, or none. Undeclared keys are dropped, and read-only ones filled in.
    @discardableResult
    public func insert(_ records: [JSONValue], into resource: String, scope: [String: String] = [:]) throws
        -> [JSONValue]
    {
        let time = now()
        return try transact { transaction in
            let table = try transaction.catalog.table(named: resource)
            let entries = records.enumerated().map {
                BulkLoader.Entry(
                    table: table, scope: scope, json: $1, label: "\(table.name)[\($0)]", replacesPlaceholder: true)
            }
            return try BulkLoader(transaction: transaction, now: time).load(entries)
        }
    }

    /// Stores all of one JSON object of collections, `{"posts": [...]}`, or nothing.
    public func insert(collections json: Data) throws {
        let (data, time) = (try JSONValue(json: json), now())
        try transact {
            _ = try BulkLoader(transaction: $0, now: time).load(BulkLoader.entries(of: data, in: $0.catalog))
        }
    }

    /// Replaces the stored record that has this one's key, read-only fields and all.
    public func update<Model: RESTModel>(_ record: Model, scope: [String: String] = [:]) throws {
        let (json, time) = (try record.jsonValue(), now())
        try withStored(json, of: Model.self, scope: scope) { transaction, table, old in
            let entry = BulkLoader.Entry(table: table, scope: scope, json: json, label: table.name)
            var (values, extras) = try BulkLoader(transaction: transaction, now: time).parts(of: entry)
            for field in table.fields where field.shape.isOptional { values[field.name] = values[field.name] ?? .null }
            for key in table.parts(of: old.record).extras.keys { extras.addIfAbsent(key, .null) }
            _ = try RecordWriter(transaction, now: time).change(
                old, of: table, values: values, extras: extras, touches: false)
        }
    }

    /// Deletes the stored record that has this one's key, as a request would.
    public func delete<Model: RESTModel>(_ record: Model, scope: [String: String] = [:]) throws {
        try withStored(record.jsonValue(), of: Model.self, scope: scope) {
            try RecordRemover($0).remove($2.address, of: $1)
        }
    }

    /// The stored records, oldest first. A placeholder that `scope` lacks matches any value.
    public func records<Model: RESTModel>(_ model: Model.Type, scope: [String: String] = [:]) throws -> [Model] {
        try records(of: catalog.table(of: model).name, scope: scope).map(Model.init(jsonValue:))
    }

    /// The stored records of the resource of this name, in wire form.
    public func records(of resource: String, scope: [String: String] = [:]) throws -> [JSONValue] {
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
        _ json: JSONValue, of model: any RESTModel.Type, scope: Scope,
        _ work: (Transaction, Table, (address: Address, record: JSONValue)) throws -> Void
    ) throws {
        try transact { transaction in
            let table = try transaction.catalog.table(of: model)
            let key = table.keyText(of: json)
            guard let old = try transaction.find(key, of: table, in: scope) else {
                throw MockError("there is no \(table.name) \(key)")
            }
            try BulkLoader.naming("\(table.name) \(key)") { try work(transaction, table, old) }
        }
    }
}
