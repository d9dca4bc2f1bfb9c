import Foundation

/// A model that the server addresses by a key.
public protocol RESTResource: RESTRecord, Identifiable {
    /// The type of the field that addresses a record.
    associatedtype Key: RESTValue
    /// The field that addresses a record. Only generated code supplies it.
    @_documentation(visibility: internal)
    static var restKeyPath: KeyPath<Self, Key> { get }
}

extension RESTResource {
    /// The value that addresses this record. It is `id` unless the schema names another key.
    public var restKey: Key { self[keyPath: Self.restKeyPath] }

    /// Reads a payload that lacks the record's key. A key that the payload does have wins.
    public init(json: Data, key: Key, recipe: RESTRecipe<Self> = .standard) throws {
        self = try ModelCoder(plan: recipe.plan, start: .supplying(Self.restKeyPath, Exactly(key))).decode(json)
    }
}
