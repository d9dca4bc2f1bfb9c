import RestGenJSON

extension Blueprint {
    package struct Resource: Sendable {
        package enum Fixtures: Sendable {
            /// In wire form. A read-only key may be absent.
            case records([JSONValue])
            /// How many records to synthesise.
            case count(Int)
        }

        /// The most records that can be asked for by number.
        package static let fixtureLimit: Int = 1_000_000

        /// The schema's name.
        package var name: String
        /// The name of the generated model.
        package var swiftName: String
        /// The schema's name in the plural (`People`).
        package var pluralName: String
        /// The index of its `Object` in `types`.
        package var type: Int
        /// The collection's path, without the suffix. Its placeholders scope the records.
        package var path: PathTemplate
        /// The name of the field that addresses a record; nil for a singleton.
        package var key: String?
        /// The key, as on the wire, that `fixture()` has unless it is given one. Inserting takes it for no key at all.
        package var placeholderKey: JSONValue?
        package var parents: [Parent] = []
        package var associations: [Association] = []
        package var batch: Batch?
        package var filters: [Filter] = []
        package var sort: Sort?
        package var fixtures: Fixtures?

        package init(name: String, swiftName: String, pluralName: String, type: Int, path: PathTemplate, key: String?) {
            (self.name, self.swiftName, self.pluralName) = (name, swiftName, pluralName)
            (self.type, self.path, self.key) = (type, path, key)
        }

        /// Each list of keys, as a parent whose deletion takes its key out of the list.
        package var keyLists: [Parent] {
            associations.filter { $0.kind == .keys }.map {
                Parent(name: $0.name, resource: $0.resource, foreignKey: $0.foreignKey, onDelete: $0.onDelete)
            }
        }

        /// Every way in which its records name others.
        package var references: [Parent] { parents + keyLists }
    }

    /// A `belongsTo`, or one alternative of a polymorphic one.
    package struct Parent: Sendable {
        package enum OnDelete: String, CaseIterable, Sendable {
            case restrict, nullify, cascade
            /// The server's rule is not known, so a key may name no record.
            case unknown = "none"
        }

        package var name: String
        /// An index into `resources`.
        package var resource: Int
        /// The name of the child's field that holds the parent's key.
        package var foreignKey: String
        package var onDelete: OnDelete
        /// Whether the parent sees the relation as a `hasOne`.
        package var hasOneChild: Bool = false
        /// For a polymorphic parent, the child's field that says which resource the key is of.
        package var typeField: String?
        /// What `typeField` holds for this resource.
        package var typeWord: String?

        /// Whether a key must name a record.
        package var isEnforced: Bool { onDelete != .unknown }

        package init(name: String, resource: Int, foreignKey: String, onDelete: OnDelete) {
            (self.name, self.resource, self.foreignKey, self.onDelete) = (name, resource, foreignKey, onDelete)
        }
    }

    package struct Filter: Sendable {
        /// The query parameter.
        package var name: String
        package var field: String

        /// What the list is filtered by when the parameter is left out.
        package var assumed: String?
        /// The value that asks for every record.
        package var all: String?

        package init(name: String, field: String, assumed: String? = nil, all: String? = nil) {
            (self.name, self.field, self.assumed, self.all) = (name, field, assumed, all)
        }
    }

    package struct Sort: Sendable {
        package var parameter: String
        /// The parameter that takes `asc` or `desc`. Without one, a leading `-` means descending.
        package var directionParameter: String?
        /// Each wire word with the name of its field.
        package var options: [Filter]

        package init(parameter: String, directionParameter: String?, options: [Filter]) {
            (self.parameter, self.directionParameter, self.options) = (parameter, directionParameter, options)
        }
    }
}
