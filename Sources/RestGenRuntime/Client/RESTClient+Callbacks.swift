import Dispatch
import Foundation

/// Forms of `send` for code that is not async.
extension RESTClient {
    /// Calls `completion` exactly once, on `queue`. Cancelling the task that is returned cancels the request.
    @discardableResult
    public func send(
        _ route: any RESTRoute, queue: DispatchQueue = .main,
        completion: @escaping @Sendable (Result<RESTResponse, any Error>) -> Void
    ) -> Task<Void, Never> {
        let endpoint = route.resolvedEndpoint
        return Self.start({ try await response(to: endpoint) }, then: { result in queue.async { completion(result) } })
    }

    /// Reads the reply as any `Decodable` type, and calls `completion` exactly once, on `queue`.
    @discardableResult
    public func send<Value: Decodable & Sendable>(
        _ route: any RESTRoute, as type: Value.Type, decoder: JSONDecoder? = nil, queue: DispatchQueue = .main,
        completion: @escaping @Sendable (Result<Value, any Error>) -> Void
    ) -> Task<Void, Never> {
        let endpoint = route.resolvedEndpoint
        return Self.start(
            { try decodable(type, in: try await exchange(endpoint), decoder: decoder) },
            then: { result in queue.async { completion(result) } })
    }

    /// Blocks the thread until the reply comes. For scripts: on an app's main thread it freezes the interface.
    @available(*, noasync, message: "use 'try await send(_:)'")
    public func sendAndWait(_ route: any RESTRoute) throws -> RESTResponse {
        let endpoint = route.resolvedEndpoint
        return try Self.wait { try await response(to: endpoint) }
    }

    /// Blocks the thread until the reply comes, and reads it as any `Decodable` type.
    @available(*, noasync, message: "use 'try await send(_:as:)'")
    public func sendAndWait<Value: Decodable>(
        _ route: any RESTRoute, as type: Value.Type, decoder: JSONDecoder? = nil
    ) throws -> Value {
        let endpoint = route.resolvedEndpoint
        return try decodable(type, in: try Self.wait { try await exchange(endpoint) }, decoder: decoder)
    }

    private static func start<Value: Sendable>(
        _ work: @escaping @Sendable () async throws -> Value,
        then finish: @escaping @Sendable (Result<Value, any Error>) -> Void
    ) -> Task<Void, Never> {
        Task.detached {
            do {
                finish(.success(try await work()))
            } catch {
                finish(.failure(error))
            }
        }
    }

    private static func wait<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) throws -> Value {
        let outcome = Locked<Result<Value, any Error>>(.failure(CancellationError()))
        let done = DispatchSemaphore(value: 0)
        _ = start(work) { result in
            outcome.withLock { $0 = result }
            done.signal()
        }
        done.wait()
        return try outcome.withLock { $0 }.get()
    }
}
