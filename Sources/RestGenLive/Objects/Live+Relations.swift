import RestGenRuntime

extension Live where Value: RESTRecord {
    /// The record that a foreign key names; nil until this one has a value. It is loaded only if the store lacks it.
    public func parent<Service: RESTResourceService>(
        _ service: Service, by foreignKey: KeyPath<Value, Service.Resource.Key>
    )
        -> Live<Service.Resource>? where Service.Resource: RESTResource
    {
        parent(service, key: value?[keyPath: foreignKey], foreignKey)
    }

    /// The record that an optional foreign key names, if it names one.
    public func parent<Service: RESTResourceService>(
        _ service: Service, by foreignKey: KeyPath<Value, Service.Resource.Key?>
    )
        -> Live<Service.Resource>? where Service.Resource: RESTResource
    {
        parent(service, key: value?[keyPath: foreignKey], foreignKey)
    }

    /// The records whose foreign key names this one, by their nested route or else their filter. The list starts with
    /// those that the store holds. This object keeps it, unless one of its members keeps this object as its parent.
    public func children<Service: RESTResourceService>(
        _ service: Service, by foreignKey: PartialKeyPath<Service.Resource>
    )
        -> LiveList<Service.Resource>
    {
        let store = store.store(for: service.client)
        defer { withExtendedLifetime(store) {} }
        let (routes, field) = (service.restRoutes, Service.Resource.restName(of: foreignKey) ?? "")
        let key = (origin as? RecordOrigin<Value>)?.key ?? snapshot?.restAnyKey ?? ""
        let endpoint = Result {
            let info = Service.Resource.restRecord
            guard (info.filters + info.parameters).contains(field),
                (try? routes.listEndpoint(by: field, key: key)) == nil,
                let query = routes.plainQuery?.restSetting(field, to: key)
            else { return try routes.listEndpoint(by: field, key: key) }
            return try routes.listEndpoint(query: query)
        }
        let list = store.resource(of: Service.Resource.self).list(
            endpoint, rules: QueryRules(field: field, is: key), routes: routes)
        list.startWithHeldRecords()
        let name = "\(Service.Resource.self) by \(field)"
        if held[name] !== list, !list.keeps(self) { (held[name], list.owner) = (list, self) }
        return list
    }

    private func parent<Service: RESTResourceService>(
        _ service: Service, key: Service.Resource.Key?, _ foreignKey: AnyKeyPath
    )
        -> Live<Service.Resource>? where Service.Resource: RESTResource
    {
        let parent = key.map { store.object(service, $0) }
        // Keeping the parent makes it load once, but records that name each other must not keep each other.
        let name = Value.restName(of: foreignKey) ?? ""
        if held[name] !== parent { held[name] = parent.flatMap { $0.keeps(self) ? nil : $0 } }
        return parent
    }
}
