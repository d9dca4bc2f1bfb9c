/// The generated client of one resource.
public protocol RESTResourceService: RESTService {
    /// The resource's model.
    associatedtype Resource: RESTRecord
    /// What its list takes.
    associatedtype Query = Never
    /// Its standard routes, for code that works with any resource.
    var restRoutes: RESTResourceRoutes<Resource> { get }
}

/// A resource whose path has no placeholder, so that its model alone says where its records are.
public protocol RESTRouted: RESTRecord {
    /// Its standard routes.
    static var restRoutes: RESTResourceRoutes<Self> { get }
}

extension RESTResourceService where Resource: RESTRouted {
    public var restRoutes: RESTResourceRoutes<Resource> { Resource.restRoutes }
}
