import RestGenJSON

extension Blueprint {
    /// A relation of which a server must know more than the `parents` say: it is many-to-many, can be included, or is
    /// written inside its owner. A polymorphic `belongsTo` has one for each alternative.
    package struct Association: Sendable {
        package enum Kind: String, Sendable {
            case belongsTo, hasMany, hasOne
            /// By a list of the target's keys on the record.
            case keys
            /// By the records of a join resource.
            case through
        }

        package var name: String
        package var kind: Kind
        /// The target, as an index into `resources`.
        package var resource: Int
        /// A field of the owner for `belongsTo` and `keys`, of the join for `through`, and else of the target.
        package var foreignKey: String
        /// For `through`, an index into `resources`.
        package var join: Int?
        /// For `through`, the join's field that holds the target's key.
        package var otherKey: String?
        /// For `keys`, `nullify` or `unknown`.
        package var onDelete: Parent.OnDelete = .nullify
        package var include: Include?
        /// The owner's write-only field that carries changes to the children.
        package var attributesField: String?

        package init(name: String, kind: Kind, resource: Int, foreignKey: String) {
            (self.name, self.kind, self.resource, self.foreignKey) = (name, kind, resource, foreignKey)
        }

        /// Where a child's attributes ask for it to be deleted.
        package static let destroyPath: JSONPath = JSONPath(key: "_destroy")
    }

    /// How related records are asked for with a record, and where they come.
    package struct Include: Hashable, Sendable {
        package var parameter: String
        package var word: String
        package var style: ListStyle
        /// Where they are embedded in the record. It may be the foreign key's own place.
        package var path: JSONPath
        /// If set, they come in a list at this path from the reply's root instead.
        package var beside: JSONPath?

        package init(parameter: String, word: String, style: ListStyle, path: JSONPath, beside: JSONPath?) {
            (self.parameter, self.word, self.style) = (parameter, word, style)
            (self.path, self.beside) = (path, beside)
        }
    }

    /// How a list is asked for the records with several keys.
    package struct Batch: Hashable, Sendable {
        package var parameter: String
        package var style: ListStyle
        /// The most keys in one request.
        package var limit: Int

        package init(parameter: String, style: ListStyle, limit: Int = 100) {
            (self.parameter, self.style, self.limit) = (parameter, style, limit)
        }
    }
}
