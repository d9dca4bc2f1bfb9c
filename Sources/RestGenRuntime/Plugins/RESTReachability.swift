/// Knows whether the device has a network.
public protocol RESTReachability: Sendable {
    /// False only when a request is sure to fail.
    var isReachable: Bool { get async }
}
