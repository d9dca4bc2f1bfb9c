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
        let key = MockSettings.RouteKey(resource: resource.map(backend.schemaName), route: action.name)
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
        let name = backend.schemaName(resource)
        settings.withLock { $0.serializers[name] = serializer }
    }

    /// Adds a resource and its routes. Throws a `MockError` if its name or its path is taken.
    public func add(_ resource: MockResource) throws { try backend.add(resource) }

    /// Removes a resource with its routes and its records. Throws a `MockError` while another belongs to it.
    public func drop(_ resource: String) throws { try backend.drop(resource) }
}
