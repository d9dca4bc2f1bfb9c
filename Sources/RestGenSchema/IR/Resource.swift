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

    /// `routes`, and an update by PUT if the record can be read and replaced but has no update of its own.
    package var clientRoutes: [Route] {
        guard var update = route(for: .replace), route(for: .get) != nil, update.method == .put,
            [.draft(model), .value(.named(model)), .value(.optional(.named(model)))].contains(update.body?.content),
            !routes.contains(where: { ["update", "save"].contains($0.swiftName ?? $0.name) || $0.name == "update" })
        else { return routes }
        (update.name, update.swiftName, update.kind, update.merges) = ("update", nil, .action(.update), false)
        update.doc = "Reads the record, and replaces it with the patch laid over it."
        update.body?.content = .patch(model)
        return routes + [update]
    }

    package func route(named name: String) -> Route? { routes.first { $0.name == name } }
    package func route(for action: Action) -> Route? { routes.first { $0.kind == .action(action) } }
}
