/// Fails at once, with an error of the kind `offline`, while there is no network.
public struct RESTReachabilityPlugin: RESTPlugin {
    private let reachability: any RESTReachability

    /// On Apple platforms, pass a `RESTNetworkMonitor`.
    public init(_ reachability: any RESTReachability) { self.reachability = reachability }

    public func prepare(_ request: inout RESTRequest) async throws {
        // Such a request may be answered from the cache.
        if request.cachePolicy == .returnCacheDataDontLoad || request.cachePolicy == .returnCacheDataElseLoad { return }
        guard await reachability.isReachable else {
            throw RESTError(.offline, "the device is offline", request: request)
        }
    }
}
