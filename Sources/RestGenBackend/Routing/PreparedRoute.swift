import RestGenWire

/// A route with what is worked out from it once. It is a class so that a request does not copy the route.
final class PreparedRoute: Sendable {
    let route: Blueprint.Route
    let table: Table?
    /// What the log calls it, such as `Post.get`.
    let name: String
    /// Whether it only reads a list, so that its reply follows from its URL and the stored records.
    let isListing: Bool
    /// The query parameters that ask for related records.
    let includeParameters: [String]

    init(_ route: Blueprint.Route, table: Table?) {
        (self.route, self.table) = (route, table)
        name = (table.map { $0.name + "." } ?? "") + route.name
        let includes: Bool =
            switch route.kind {
            case .action(.get), .action(.list), .nestedList: true
            case .action, .nestedCreate, .custom: false
            }
        includeParameters =
            includes ? Set(table?.resource.associations.compactMap(\.include?.parameter) ?? []).sorted() : []
        let reads: Bool =
            switch route.kind {
            case .action(.list), .nestedList, .custom: true
            case .action, .nestedCreate: false
            }
        isListing =
            reads && route.method == "GET" && route.body == nil && route.result?.shape.isList == true
            && route.result?.isStream == false
    }
}

extension PreparedRoute: Hashable {
    static func == (left: PreparedRoute, right: PreparedRoute) -> Bool { left === right }

    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
