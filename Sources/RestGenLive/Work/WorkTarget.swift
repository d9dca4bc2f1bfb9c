import RestGenRuntime

/// Where the records of one resource, in one scope, are read and written.
struct WorkTarget<Model: RESTResource> {
    let client: RESTClient
    let routes: RESTResourceRoutes<Model>

    /// What tells its records from others of the same key: the placeholders of the path, and the server and account.
    var scope: RecordScope { RecordScope(placeholders: routes.scope, client: client.identity) }

    func name(_ key: Model.Key) -> RecordName {
        RecordName(type: ObjectIdentifier(Model.self), scope: scope, key: AnyHashable(key))
    }

    func get(_ key: Model.Key) async throws -> Model { try await client.value(routes.getEndpoint(key: key)) }
}

extension WorkTarget {
    init<Service: RESTResourceService>(_ service: Service) where Service.Resource == Model {
        self.init(client: service.client, routes: service.restRoutes)
    }
}
