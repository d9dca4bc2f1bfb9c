import RestGenJSON

/// A collection of records on the server. Its fields, recipes, doc and `swiftName` are on `api[model]`.
package struct Resource: Sendable {
    package struct Key: Sendable {
        /// The name of a field that is on the model and not optional.
        package var field: String
        /// Resolves to `int`, `int64`, `string` or `uuid`.
        package var type: TypeReference
    }

    package enum Fixtures: Sendable {
        /// Objects in the wire form of the recipe `standard`. An implicit or read-only key may be absent.
        case records([JSONValue])
        /// How many records to synthesise.
        case count(Int)
    }

    package var name: String
    /// Also what other parts of the IR call this resource.
    package var model: TypeID
    /// `name` with its last word in the plural (`People`); unchanged for a singleton.
    package var pluralName: String
    /// The collection's path, without the suffix.
    package var path: PathTemplate
    /// The placeholders of `path`, in order.
    package var scope: [PathParameter] = []
    /// Nil for a singleton.
    package var key: Key?
    /// Those of `belongsTo`, then `hasMany`, then `hasOne`.
    package var relations: [Relation] = []
    package var listQuery: ListQuery = ListQuery()
    /// The actions in the order of `Action.allCases`, then nested routes, then custom ones. Names are unique.
    package var routes: [Route] = []
    package var fixtures: Fixtures?
    package var location: SourceLocation

    package func route(named name: String) -> Route? { routes.first { $0.name == name } }
    package func route(for action: Action) -> Route? { routes.first { $0.kind == .action(action) } }
}
