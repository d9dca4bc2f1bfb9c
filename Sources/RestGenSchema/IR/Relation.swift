/// A link from one resource to another.
package struct Relation: Sendable {
    package enum Kind: Sendable {
        case belongsTo, hasMany, hasOne
    }

    /// How to fetch the other side, by a route of the `target` resource.
    ///
    /// The route needs nothing but the key and placeholders that are in this resource's own scope too.
    package enum Loader: Hashable, Sendable {
        /// The target's `get`, given this record's foreign key.
        case get(route: String)
        /// A nested list, given this record's key as the parent key. `hasOne` takes the first record.
        case nested(route: String)
        /// The target's `list`, with the filter on `field` set to this record's key.
        case filter(route: String, field: String)
    }

    package var name: String
    package var swiftName: String?
    package var kind: Kind
    /// The other resource's model.
    package var target: TypeID
    /// The name of the foreign key: a field of this resource for `belongsTo`, else of the target.
    package var foreignKey: String
    /// Whether the foreign key is optional.
    package var isOptional: Bool
    /// What deleting the parent does to its children.
    package var onDelete: Blueprint.Parent.OnDelete
    package var loader: Loader?
    package var doc: String?
    package var location: SourceLocation
}
