import Foundation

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
        try insert(records.map { try $0.jsonValue() }, into: backend.resource(of: Model.self), scope: scope).map(
            Model.init(jsonValue:))
    }

    /// Stores all of the records, given in wire form, or none. Undeclared keys are dropped, and read-only ones filled in.
    @discardableResult
    public func insert(_ records: [JSONValue], into resource: String, scope: [String: String] = [:]) throws
        -> [JSONValue]
    {
        try backend.insert(records, into: resource, scope: scope, now: now())
    }

    /// Stores all of one JSON object of collections, `{"posts": [...]}`, or nothing.
    public func insert(collections json: Data) throws {
        try backend.insert(collections: JSONValue(json: json), now: now())
    }

    /// Replaces the stored record that has this one's key, read-only fields and all.
    public func update<Model: RESTModel>(_ record: Model, scope: [String: String] = [:]) throws {
        try backend.update(record.jsonValue(), of: backend.resource(of: Model.self), scope: scope, now: now())
    }

    /// Deletes the stored record that has this one's key, as a request would.
    public func delete<Model: RESTModel>(_ record: Model, scope: [String: String] = [:]) throws {
        try backend.delete(record.jsonValue(), of: backend.resource(of: Model.self), scope: scope)
    }

    /// The stored records, oldest first. A placeholder that `scope` lacks matches any value.
    public func records<Model: RESTModel>(_ model: Model.Type, scope: [String: String] = [:]) throws -> [Model] {
        try records(of: backend.resource(of: model), scope: scope).map(Model.init(jsonValue:))
    }

    /// The stored records of the resource of this name, in wire form.
    public func records(of resource: String, scope: [String: String] = [:]) throws -> [JSONValue] {
        try backend.records(of: resource, scope: scope)
    }
}
