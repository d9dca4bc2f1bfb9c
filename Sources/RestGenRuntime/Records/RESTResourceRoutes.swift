/// How to make each standard route of a resource that needs no further arguments. Generated code builds it.
@_documentation(visibility: internal)
public struct RESTResourceRoutes<Resource: RESTRecord>: Sendable {
    /// Makes a route out of a value.
    public typealias Maker<Value> = @Sendable (Value) -> any RESTEndpointRoute

    private typealias Erased = @Sendable ((any RESTValue)?) -> (any RESTEndpointRoute)?

    /// The texts of the placeholders in the resource's path.
    package private(set) var scope: [String]
    /// The real key for each provisional one that the scope held.
    private var realKeys: [String: String] = [:]
    private var makers: [String: Erased] = [:]
    private var updater: (@Sendable (any RESTValue, Resource, Resource) throws -> RESTEndpoint?)?
    /// A `Query` that asks for nothing.
    package private(set) var plainQuery: (any RESTModel)?

    package private(set) var draftType: (any RESTValue.Type)?

    /// No routes yet, under these values of the path's placeholders.
    public init(scope: [any RESTValue] = []) { self.scope = scope.map(\.restText) }

    /// Adds the route that lists records.
    @_spi(Generated) public func list<Query: RESTModel>(_ route: @escaping Maker<Query>) -> Self {
        var copy = adding("list", route)
        copy.plainQuery = try? Query(jsonValue: [:])
        return copy
    }

    /// Adds the route that lists the records with one value of a foreign key. A polymorphic one is followed by its word.
    @_spi(Generated) public func list<Key: RESTValue>(by foreignKey: String, _ route: @escaping Maker<Key>) -> Self {
        adding("list by " + foreignKey, route)
    }

    /// Adds the route that fetches a record. A singleton's key is an empty string.
    @_spi(Generated) public func get<Key: RESTValue>(_ route: @escaping Maker<Key>) -> Self { adding("get", route) }

    /// Adds the route that creates a record.
    @_spi(Generated) public func create<Draft: RESTValue>(_ route: @escaping Maker<Draft>) -> Self {
        var copy = adding("create", route)
        copy.draftType = Draft.self
        return copy
    }

    /// Adds the route that deletes a record.
    @_spi(Generated) public func delete<Key: RESTValue>(_ route: @escaping Maker<Key>) -> Self {
        adding("delete", route)
    }

    /// Adds the route that changes a record.
    @_spi(Generated) public func update<Key: RESTValue, Patch: RESTPatch>(
        _ route: @escaping @Sendable (Key, Patch) -> any RESTEndpointRoute
    ) -> Self
    where Patch.Resource == Resource {
        var copy = self
        copy.makers["update"] = { key in
            (key as? Key).flatMap { key in (try? Patch(jsonValue: [:])).map { route(key, $0) } }
        }
        copy.updater = { key, old, new in
            guard let key = key as? Key else { throw Self.missing("update") }
            return try RESTEndpoint.editing(old, to: new) { route(key, $0) }
        }
        return copy
    }

    package var canGet: Bool { makers["get"] != nil }

    package func getEndpoint(key: any RESTValue) throws -> RESTEndpoint { try endpoint("get", key) }
    package func listEndpoint(query: (any RESTValue)?) throws -> RESTEndpoint {
        try endpoint("list", query ?? plainQuery)
    }
    /// The records whose foreign key names a parent: by their nested route, or else by their filter.
    package func listEndpoint(by field: String, key: any RESTValue, of parent: any RESTRecord.Type) throws
        -> RESTEndpoint
    {
        let info = Resource.restRecord
        let condition = info.condition(of: field, for: parent)
        let nested = "list by " + field + (condition.map { " " + $0.word } ?? "")
        if let place = info.scope.firstIndex(of: field), scope[place] == key.restText {
            return try listEndpoint(query: nil)
        }
        guard makers[nested] == nil, (info.filters + info.parameters).contains(field),
            let query = plainQuery?.restSetting(field, to: key)
        else { return try endpoint(nested, key) }
        guard let condition else { return try listEndpoint(query: query) }
        guard let path = type(of: query).restPath(of: condition.field) else { throw Self.missing(nested) }
        var change = JSONValue.null
        change.set(.string(condition.word), at: path)
        return try listEndpoint(query: query.updating(change))
    }

    package func createEndpoint(draft: any RESTValue) throws -> RESTEndpoint { try endpoint("create", draft) }
    package func deleteEndpoint(key: any RESTValue) throws -> RESTEndpoint { try endpoint("delete", key) }

    /// A route of this kind with any body, for how it reads and writes.
    package func sample(_ kind: Delivery.Kind, key: any RESTValue) -> RESTEndpoint? {
        switch kind {
        case .read: try? endpoint("get", key)
        case .create: try? endpoint("create", draftType?.restStandIn)
        case .update: try? endpoint("update", key)
        case .delete: try? endpoint("delete", key)
        }
    }

    /// Nil if an update would send nothing.
    package func updateEndpoint(key: any RESTValue, from old: Resource, to new: Resource) throws -> RESTEndpoint? {
        guard let updater else { throw Self.missing("update") }
        return try updater(key, old, new).map(relinked)
    }

    private func endpoint(_ action: String, _ value: (any RESTValue)?) throws -> RESTEndpoint {
        guard let route = makers[action]?(value) else { throw Self.missing(action) }
        return relinked(route.endpoint)
    }

    /// The routes with a record's real key in place of its provisional one.
    package func replacing(_ provisional: String, with key: String) -> Self {
        var copy = self
        (copy.scope, copy.realKeys[provisional]) = (scope.map { $0 == provisional ? key : $0 }, key)
        return copy
    }

    private func relinked(_ endpoint: RESTEndpoint) -> RESTEndpoint {
        realKeys.reduce(endpoint) { $0.replacing($1.key, with: $1.value) }
    }

    private func adding<Value>(_ action: String, _ route: @escaping Maker<Value>) -> Self {
        var copy = self
        copy.makers[action] = { ($0 as? Value).map(route) }
        return copy
    }

    private static func missing(_ action: String) -> RESTError {
        RESTError(.invalidRequest, "\(Resource.self) has no '\(action)' route, or it needs arguments of its own")
    }
}
