import RestGenRuntime

/// Where the records of one resource, in one scope, are read and written.
struct WorkTarget<Model: RESTResource> {
    let client: RESTClient
    let routes: RESTResourceRoutes<Model>

    /// Whether the resource has a `get` action, which its routes tell only when they are given a key.
    var canGet: Bool {
        let samples = ["1", "00000000-0000-0000-0000-000000000000"]
        guard let key = samples.lazy.compactMap({ try? WireCoding.key($0, of: Model.self) }).first else { return true }
        return (try? routes.getEndpoint(key: key)) != nil
    }

    func name(_ key: Model.Key) -> RecordName {
        RecordName(type: ObjectIdentifier(Model.self), scope: routes.scope, key: AnyHashable(key))
    }

    func get(_ key: Model.Key) async throws -> Model { try await client.value(routes.getEndpoint(key: key)) }
}

extension WorkTarget {
    init<Service: RESTResourceService>(_ service: Service) where Service.Resource == Model {
        self.init(client: service.client, routes: service.restRoutes)
    }
}
