import Foundation

extension MockServer {
    /// Each request waits for a time in this range before it is answered.
    public var latency: ClosedRange<Duration> {
        get { settings.withLock { $0.latency } }
        set { settings.withLock { $0.latency = newValue } }
    }

    /// The clock that latency waits on.
    public var clock: any Clock<Duration> {
        get { settings.withLock { $0.clock } }
        set { settings.withLock { $0.clock = newValue } }
    }

    /// Gives the time of timestamps and of the log.
    public var now: @Sendable () -> Date {
        get { settings.withLock { $0.now } }
        set { settings.withLock { $0.now = newValue } }
    }

    /// What routes with `auth` must be sent. While it is nil, nothing is checked.
    public var credentials: MockCredentials? {
        get { settings.withLock { $0.credentials } }
        set { settings.withLock { $0.credentials = newValue } }
    }

    /// Whether a list ignores a query parameter that it does not have. By default that is a 400, which catches typos.
    /// It also silences the warning about a parameter that a route has and the mock cannot apply.
    public var ignoresUnknownParameters: Bool {
        get { settings.withLock { $0.ignoresUnknownParameters } }
        set { settings.withLock { $0.ignoresUnknownParameters = newValue } }
    }

    /// The last 1,000 requests, in the order in which they were answered.
    public var requests: [MockLogEntry] { settings.withLock { $0.log.suffix(MockSettings.logLimit) } }

    /// Fails the next requests that have this method and this path. Nil matches any.
    public func failNext(_ failure: MockFailure, method: RESTMethod? = nil, path: String? = nil, times: Int = 1) {
        guard times > 0 else { return }
        let path = path.map { ($0.hasPrefix("/") ? "" : "/") + $0.prefix { $0 != "?" } }
        settings.withLock { $0.planned.append(.init(failure: failure, method: method, path: path, times: times)) }
    }

    /// Fails the next requests that have the method and the path of a route.
    public func failNext(_ route: any RESTRoute, with failure: MockFailure, times: Int = 1) {
        failNext(failure, method: route.method, path: route.resolvedEndpoint.path, times: times)
    }

    /// Answers the next request of a route, or of any route, with a status. Without a body, it is the API's usual error.
    public func failNext(_ route: (any RESTRoute)? = nil, status: Int, body: String? = nil, times: Int = 1) {
        let failure = MockFailure.status(status, body: body.map { Data($0.utf8) })
        failNext(failure, method: route?.method, path: route?.resolvedEndpoint.path, times: times)
    }

    /// Fails a share of all requests, from 0 to 1. Which ones follows from the mock's seed.
    public func fail(share: Double, with failure: MockFailure) {
        settings.withLock { $0.share = share > 0 ? (min(share, 1), failure) : nil }
    }

    /// Calls off every failure that has been asked for.
    public func clearFailures() { settings.withLock { ($0.planned, $0.share) = ([], nil) } }

    /// Restores the first records and keys, empties the log and calls off failures. Other settings stay.
    public func reset() throws {
        try backend.reset(now: now())
        clearFailures()
        settings.withLock { $0.log = [] }
    }

    package var failureSummary: (pending: Int, share: Double) {
        settings.withLock { ($0.planned.reduce(0) { $0 &+ $1.times }, $0.share?.fraction ?? 0) }
    }

    package var onRequest: (@Sendable (MockLogEntry) -> Void)? {
        get { settings.withLock { $0.onRequest } }
        set { settings.withLock { $0.onRequest = newValue } }
    }
}
