/// The generated client of one resource. Only generated code conforms to it.
public protocol RESTResourceService: RESTService {
    /// The resource's model.
    associatedtype Resource: RESTRecord
    /// What its list takes.
    associatedtype Query = Never
    /// Its standard routes, which generated code supplies for live stores.
    @_documentation(visibility: internal)
    var restRoutes: RESTResourceRoutes<Resource> { get }
}

/// A resource whose path has no placeholder, so that its model alone says where its records are.
public protocol RESTRouted: RESTRecord {
    /// Its standard routes, which generated code supplies for units of work.
    @_documentation(visibility: internal)
    static var restRoutes: RESTResourceRoutes<Self> { get }
}

extension RESTResourceService where Resource: RESTRouted {
    @_documentation(visibility: internal)
    public var restRoutes: RESTResourceRoutes<Resource> { Resource.restRoutes }
}
