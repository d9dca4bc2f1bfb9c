import RestGenJSON

/// A link from one resource to another.
package struct Relation: Sendable {
    package typealias Kind = Blueprint.Association.Kind
    package typealias Include = Blueprint.Include

    /// How to fetch the other side, by a route of the `target` resource.
    ///
    /// The route needs nothing but the key and placeholders that are in this resource's own scope too.
    package enum Loader: Hashable, Sendable {
        /// The target's `get`, given this record's foreign key.
        case get(route: String)
        /// A nested list, given this record's key as the parent key. `hasOne` takes the first record.
        case nested(route: String)
        /// The target's `list`, with the filter on `field` set to this record's key, and any on `typeField` to `typeWord`.
        case filter(route: String, field: String)
    }

    /// The resource whose records each tie one of this resource to one of the target.
    package struct Join: Sendable {
        package var model: TypeID
        /// The join's field that holds this record's key.
        package var ownKey: String
        /// The join's field that holds the target's key.
        package var otherKey: String
        /// Lists the join's records of one owner, by a route of the join: `nested` or `filter`.
        package var loader: Loader?
    }

    /// One of the resources that a polymorphic `belongsTo` can name.
    package struct Alternative: Sendable {
        package var target: TypeID
        /// What the type field holds for it.
        package var word: String
        package var loader: Loader?
        /// The include's `beside`, with this target's plural.
        package var beside: JSONPath?
    }

    package var name: String
    package var swiftName: String?
    package var kind: Kind
    /// The other resource's model.
    package var target: TypeID
    /// The name of the foreign key: a field of this resource for `belongsTo` and `keys`, of the join for `through`,
    /// and else of the target.
    package var foreignKey: String
    /// Whether the foreign key is optional.
    package var isOptional: Bool
    /// What deleting the parent does to its children.
    package var onDelete: Blueprint.Parent.OnDelete
    /// For `keys` and `through`, the target's `get`. Nil for a polymorphic `belongsTo`, whose alternatives have theirs.
    package var loader: Loader?
    package var join: Join?
    /// For a polymorphic `belongsTo` and its inverses, the field beside the foreign key that says whose key it is.
    package var typeField: String?
    /// For the inverse of a polymorphic `belongsTo`, what `typeField` holds for this resource.
    package var typeWord: String?
    /// Empty unless this is a polymorphic `belongsTo`. The first is `target`.
    package var alternatives: [Alternative] = []
    package var include: Include?
    /// The write-only field of this resource that carries changes to the children.
    package var attributesField: String?
    package var doc: String?
    package var location: SourceLocation
}
