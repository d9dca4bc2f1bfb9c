/// A collection of records on the server. Its fields, recipes, doc and `swiftName` are on `api[model]`.
package struct Resource: WireHolder, Sendable {
    package struct Key: Sendable {
        /// The name of a field that is on the model and not optional.
        package var field: String
        /// Resolves to `int`, `int64`, `string` or `uuid`.
        package var type: TypeReference
    }

    package typealias Batch = Blueprint.Batch

    package var wire: Blueprint.Resource
    /// Also what other parts of the IR call this resource.
    package var model: TypeID
    /// The member of the client that gives its routes, if that is not named after the model.
    package var accessor: String?
    /// The placeholders of `path`, in order.
    package var scope: [PathParameter] = []
    /// Nil for a singleton.
    package var key: Key? {
        didSet { wire.key = key?.field }
    }
    /// Those of `belongsTo`, then `hasMany`, then `hasOne`.
    package var relations: [Relation] = []
    package var listQuery: ListQuery = ListQuery() {
        didSet {
            wire.filters = listQuery.filters.map(\.wire)
            wire.sort = listQuery.sort.map {
                .init(
                    parameter: $0.parameter, directionParameter: $0.directionParameter, options: $0.options.map(\.wire))
            }
        }
    }
    /// The actions in the order of `Action.allCases`, then nested routes, then custom ones. Names are unique.
    package var routes: [Route] = []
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
