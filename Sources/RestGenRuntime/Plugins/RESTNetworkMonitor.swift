#if canImport(Network)
    import Dispatch
    import Network

    /// Reachability from `NWPathMonitor`. Until the system has reported, the network counts as reachable.
    public final class RESTNetworkMonitor: RESTReachability {
        private let monitor: NWPathMonitor = NWPathMonitor()
        private let isOnline: Locked<Bool> = Locked(true)

        /// Watches until it is released.
        public init() {
            monitor.pathUpdateHandler = { [isOnline] path in isOnline.withLock { $0 = path.status != .unsatisfied } }
            monitor.start(queue: DispatchQueue(label: "restgen.reachability"))
        }

        deinit { monitor.cancel() }

        public var isReachable: Bool { isOnline.withLock { $0 } }
    }
#endif
