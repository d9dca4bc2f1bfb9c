@_exported import RestGenJSON

/// Keeps JSON records by collection and key, for a mock's data or a cache.
///
/// Keys and names are any text, compared by their bytes. A collection keeps its records in the order in which their
/// keys were first put, and exists only while it has any. Every method may be called from any thread.
public protocol RESTRecordStore: Sendable {
    /// Nil if there is no such record.
    func record(_ key: String, in collection: String) throws -> JSONValue?

    /// At most `limit` records, after skipping `offset` of them.
    func records(in collection: String, offset: Int, limit: Int) throws -> [(key: String, value: JSONValue)]

    /// How many records a collection has.
    func count(in collection: String) throws -> Int

    /// The names of the collections, in the order of their bytes.
    func collections() throws -> [String]

    /// Makes all of the changes, in order, or none. A store on disk has made them durable when this returns.
    func apply(_ changes: [RESTRecordChange]) throws

    /// A number that rises by one at each `apply` of any changes, and also whenever something else has changed the records.
    ///
    /// With it, a mock keeps its indexes from one request to the next. By default it is nil.
    func revision() throws -> Int?
}

extension RESTRecordStore {
    /// Nil, which makes a mock read the records whenever it needs an index.
    public func revision() throws -> Int? { nil }
}

/// A store that another process may change between a read and a write.
package protocol SharedRecordStore: RESTRecordStore {
    /// Makes the changes, unless the store has left that revision. Gives whether it has made them.
    func apply(_ changes: [RESTRecordChange], at revision: Int?) throws -> Bool
}

/// A store whose processes can take turns.
package protocol LockingRecordStore: SharedRecordStore {
    /// A lock that ends when it is released or its process ends; nil if another holds it.
    func lock(named name: String) throws -> AnyObject?
}

/// One step of a store's transaction.
public enum RESTRecordChange: Hashable, Sendable {
    /// Adds a record at the end of its collection, or replaces one where it stands.
    case put(JSONValue, key: String, in: String)
    /// Removes a record, if it is there.
    case remove(key: String, in: String)
    /// Removes every record of a collection.
    case removeAll(in: String)
}
