import Foundation
import RestGenHTTPServer
import RestGenRuntime

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Ties sessions to one mock for as long as it lives.
///
/// A URLProtocol is told nothing of its session, and a marking header is lost when an app sets its own. So each route
/// has a class to itself, made by spelling its number in generic types. No number is used twice, so that an old session
/// can never reach a new mock.
package final class SessionRoute: Sendable {
    private enum Zero<Rest> {}
    private enum One<Rest> {}

    private final class Numbered<Number>: MockURLProtocol {
        override class func responder(for request: URLRequest) -> (any HTTPResponder)? {
            SessionRoute.routes.withLock { $0.sources[ObjectIdentifier(Numbered<Number>.self)] }?()
        }
    }

    private static let routes: Locked<(count: UInt64, sources: [ObjectIdentifier: MockURLProtocol.Source])> =
        Locked((0, [:]))

    private let protocolClass: AnyClass

    package init(source: @escaping @Sendable () -> (any HTTPResponder)?) {
        protocolClass = Self.routes.withLock { routes in
            routes.count += 1
            let result: AnyClass = Self.numberedClass(routes.count, after: Void.self)
            routes.sources[ObjectIdentifier(result)] = source
            return result
        }
    }

    deinit { Self.routes.withLock { $0.sources[ObjectIdentifier(protocolClass)] = nil } }

    package var configuration: URLSessionConfiguration {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.protocolClasses = [protocolClass] + (configuration.protocolClasses ?? [])
        configuration.urlCache = nil
        return configuration
    }

    private static func numberedClass<Digits>(_ number: UInt64, after digits: Digits.Type) -> AnyClass {
        if number == 0 { return Numbered<Digits>.self }
        if number & 1 == 0 { return numberedClass(number >> 1, after: Zero<Digits>.self) }
        return numberedClass(number >> 1, after: One<Digits>.self)
    }
}
