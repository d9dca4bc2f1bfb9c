import RestGenRuntime

extension MockServer {
    /// Answers a request in the mock's own way.
    public typealias Next = @Sendable (MockRequest) async throws -> RESTResponse

    /// Wraps or replaces an action. What it throws becomes a 500.
    public typealias Controller = @Sendable (_ request: MockRequest, _ next: Next) async throws -> RESTResponse

    /// Sets the controller of a resource's route, in place of any before it. Nil removes it.
    public func handle(_ action: MockAction, of model: any RESTModel.Type, _ controller: Controller?) {
        handle(action, of: "\(model)", controller)
    }

    /// Sets the controller of a route by its resource's name, or with no name of one of the API's own routes.
    public func handle(_ action: MockAction, of resource: String? = nil, _ controller: Controller?) {
        let key = Settings.RouteKey(resource: resource.map(schemaName), route: action.name)
        settings.withLock { $0.controllers[key] = controller }
    }

    /// The serializer of every resource that has none of its own.
    public var serializer: MockSerializer {
        get { settings.withLock { $0.serializer } }
        set { settings.withLock { $0.serializer = newValue } }
    }

    /// Sets a resource's own serializer. Nil removes it.
    public func setSerializer(_ serializer: MockSerializer?, for model: any RESTModel.Type) {
        setSerializer(serializer, for: "\(model)")
    }

    /// Sets the serializer of the resource of this name. Nil removes it.
    public func setSerializer(_ serializer: MockSerializer?, for resource: String) {
        let name = schemaName(resource)
        settings.withLock { $0.serializers[name] = serializer }
    }

    /// Adds a resource and its routes. Throws a `MockError` if its name or its path is taken.
    public func add(_ resource: MockResource) throws {
        try database.withLock {
            $0 = IndexedStore(store, catalog: Catalog(try resource.added(to: $0.catalog), seed: seed))
        }
    }

    /// Removes a resource with its routes and its records. Throws a `MockError` while another belongs to it.
    public func drop(_ resource: String) throws {
        try database.withLock { indexed in
            let table = try indexed.catalog.table(named: resource)
            let smaller = try indexed.catalog.blueprint(without: table)
            let transaction = Transaction(indexed)
            for collection in try transaction.collections(of: table, in: [:]) { transaction.removeAll(in: collection) }
            try transaction.commit()
            indexed = IndexedStore(store, catalog: Catalog(smaller, seed: seed))
        }
    }

    /// A resource that has yet to be added is known by the name as given.
    private func schemaName(_ name: String) -> String { (try? catalog.table(named: name).name) ?? name }
}
