import RestGenRuntime

extension Live where Value: RESTRecord {
    /// The record that a foreign key names; nil until this one has a value. It is loaded only if the store lacks it.
    /// A polymorphic parent is nil unless it is of the service's type.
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
        children(service, field: Service.Resource.restName(of: foreignKey) ?? "")
    }

    func children<Service: RESTResourceService>(_ service: Service, field: String) -> LiveList<Service.Resource> {
        let store = store.store(for: service.client)
        defer { withExtendedLifetime(store) {} }
        let routes = service.restRoutes
        let list = store.resource(of: Service.Resource.self).list(
            Result { try routes.listEndpoint(by: field, key: ownKey, of: Value.self) },
            rules: QueryRules(field: field, is: ownKey, of: Value.self), routes: routes)
        let relation = Value.restRecord.relations.first {
            $0.type == Service.Resource.self && $0.key == field && $0.isChildren
        }
        if store === self.store, let name = relation?.name {
            views[name] = list
            if let members = included[name] { list.start(with: members) }
        }
        list.startWithHeldRecords()
        let name = "\(Service.Resource.self) by \(field)"
        if held[name] !== list, !list.keeps(self) { (held[name], list.owner) = (list, self) }
        return list
    }

    var ownKey: any RESTValue { (origin as? RecordOrigin<Value>)?.key ?? snapshot?.restAnyKey ?? "" }

    private func parent<Service: RESTResourceService>(
        _ service: Service, key: Service.Resource.Key?, _ foreignKey: AnyKeyPath
    )
        -> Live<Service.Resource>? where Service.Resource: RESTResource
    {
        let field = Value.restName(of: foreignKey) ?? ""
        let kinds = Value.restRecord.parents.filter { $0.key == field && $0.condition != nil }
        let isOfKind =
            kinds.isEmpty || kinds.contains { $0.type == Service.Resource.self && snapshot.map($0.holds) == true }
        let parent = isOfKind ? key.map { store.object(service, $0) } : nil
        parent?.isRelated = true
        // Keeping the parent makes it load once, but records that name each other must not keep each other.
        let name = "\(field) to \(Service.Resource.self)"
        if held[name] !== parent { held[name] = parent.flatMap { $0.keeps(self) ? nil : $0 } }
        return parent
    }
}
