import Foundation
import RestGenHTTPServer

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Ties the sessions of one configuration to a mock, for as long as it lives.
///
/// A URLProtocol is told nothing of its session, and a marking header is lost when an app sets its own. So each route
/// has a class to itself, made by spelling its number in generic types. No number is used twice, so that an old session
/// can never reach a new mock.
package final class SessionRoute: Sendable {
    /// `responder` gives nil once the mock is gone. URLSession keeps no object of ours, so it cannot keep a mock alive.
    private typealias Destination = (
        responder: @Sendable () -> (any HTTPResponder)?, configuration: URLSessionConfiguration
    )

    private enum Zero<Rest> {}
    private enum One<Rest> {}

    private final class Numbered<Number>: MockURLProtocol {
        private static var destination: Destination? {
            SessionRoute.routes.withLock { $0.destinations[ObjectIdentifier(Numbered<Number>.self)] }
        }

        override class var configuration: URLSessionConfiguration? { destination?.configuration }
        override class func responder(for request: URLRequest) -> (any HTTPResponder)? { destination?.responder() }
    }

    private static let routes: Locked<(count: UInt64, destinations: [ObjectIdentifier: Destination])> = Locked((0, [:]))

    package let configuration: URLSessionConfiguration
    private let protocolClass: AnyClass

    package init(responder: @escaping @Sendable () -> (any HTTPResponder)?) {
        let configuration = URLSessionConfiguration.ephemeral
        protocolClass = Self.routes.withLock { routes in
            routes.count += 1
            let result: AnyClass = Self.numberedClass(routes.count, after: Void.self)
            routes.destinations[ObjectIdentifier(result)] = (responder, configuration)
            return result
        }
        configuration.protocolClasses = [protocolClass] + (configuration.protocolClasses ?? [])
        configuration.urlCache = nil
        self.configuration = configuration
    }

    deinit { Self.routes.withLock { $0.destinations[ObjectIdentifier(protocolClass)] = nil } }

    private static func numberedClass<Digits>(_ number: UInt64, after digits: Digits.Type) -> AnyClass {
        if number == 0 { return Numbered<Digits>.self }
        if number & 1 == 0 { return numberedClass(number >> 1, after: Zero<Digits>.self) }
        return numberedClass(number >> 1, after: One<Digits>.self)
    }
}
