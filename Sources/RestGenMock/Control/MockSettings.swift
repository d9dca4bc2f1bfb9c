import Foundation

/// All that a test can change in a running mock, apart from its data.
struct MockSettings {
    struct RouteKey: Hashable {
        let resource: String?
        let route: String
    }

    struct PlannedFailure {
        let failure: MockFailure
        let method: RESTMethod?
        let path: String?
        var times: Int
    }

    static let logLimit: Int = 1000

    var latency: ClosedRange<Duration> = .zero ... .zero
    var clock: any Clock<Duration> = ContinuousClock()
    var now: @Sendable () -> Date = { Date() }
    var planned: [PlannedFailure] = []
    var share: (fraction: Double, failure: MockFailure)?
    var credentials: MockCredentials?
    var ignoresUnknownParameters: Bool = false
    /// Each is printed once.
    var warnings: Set<String> = []
    var serializer: MockSerializer = MockSerializer()
    var serializers: [String: MockSerializer] = [:]
    var controllers: [RouteKey: MockServer.Controller] = [:]
    var onRequest: (@Sendable (MockLogEntry) -> Void)?
    /// Up to twice `logLimit`, so that it is seldom trimmed.
    var log: [MockLogEntry] = []
    var requestCount: Int = 0
    private var randomState: UInt64

    init(seed: UInt64) { randomState = seed }

    func controller(of routed: RoutedRequest) -> MockServer.Controller? {
        guard !controllers.isEmpty, let route = routed.route else { return nil }
        let general: String =
            switch route.kind {
            case .nestedList: "list"
            case .nestedCreate: "create"
            case .action, .custom: route.name
            }
        return controllers[RouteKey(resource: routed.resource, route: route.name)]
            ?? controllers[RouteKey(resource: routed.resource, route: general)]
    }

    /// The failure, if any, that a request is due.
    mutating func takeFailure(for routed: RoutedRequest) -> MockFailure? {
        let method = routed.request.method
        let index = planned.firstIndex { $0.method ?? method == method && $0.path.map(routed.hasPath) ?? true }
        guard let index else { return share.flatMap { random() < $0.fraction ? $0.failure : nil } }
        planned[index].times -= 1
        return planned[index].times > 0 ? planned[index].failure : planned.remove(at: index).failure
    }

    mutating func takeDelay() -> Duration {
        latency.upperBound > .zero ? latency.lowerBound + (latency.upperBound - latency.lowerBound) * random() : .zero
    }

    /// From 0 up to 1, and the same for one seed.
    private mutating func random() -> Double {
        randomState = randomState &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return Double(randomState >> 11) * 0x1p-53
    }
}
