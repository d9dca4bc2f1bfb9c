import Foundation
import RestGenLive
import RestGenMock
import RestGenTestSupport

/// One launch of an app with an outbox and a cache, on a network that the test controls.
@MainActor
struct Device {
    /// What becomes of a request.
    typealias Network = @Sendable (RESTRequest, _ server: any RESTTransport) async throws -> RESTResponse

    final class Link: RESTTransport {
        let server: any RESTTransport
        let network: Locked<Network> = Locked { _, _ in throw URLError(.notConnectedToInternet) }

        init(_ server: any RESTTransport) { self.server = server }

        func send(_ request: RESTRequest) async throws -> RESTResponse {
            try await network.withLock { $0 }(request, server)
        }
    }

    let link: Link
    let field: FieldClient
    let cache: LiveCache
    let outbox: Outbox
    let store: LiveStore
    let clock: ManualClock = ManualClock()
    let signals: AsyncStream<LiveSignal>.Continuation

    /// It starts with no network.
    init(_ mock: MockServer, disk: any RESTRecordStore = RESTMemoryStore(), baseURL: URL? = nil) throws {
        link = Link(mock.transport)
        field = FieldClient(baseURL: baseURL, auth: .bearer("secret-token"), transport: link)
        (cache, outbox) = (LiveCache(store: disk), try Outbox(store: disk, account: "ada"))
        let pair = AsyncStream<LiveSignal>.makeStream()
        signals = pair.continuation
        store = LiveStore(field.client, cache: cache, outbox: outbox, signals: pair.stream, clock: clock)
    }

    var states: [OutboxEntry.State] { outbox.entries.map(\.state) }

    func connect(_ network: @escaping Network = { try await $1.send($0) }) { link.network.withLock { $0 = network } }

    func disconnect() { connect { _, _ in throw URLError(.notConnectedToInternet) } }

    /// Sends with a network, and then goes without one again.
    func sync(_ network: @escaping Network = { try await $1.send($0) }) async {
        connect(network)
        await outbox.send()
        disconnect()
    }
}

extension MockServer {
    /// Such as "POST /posts", in the order of their replies.
    var writes: [String] { requests.map(\.request).filter { $0.method != .get }.map { "\($0.method) \($0.path)" } }
}

/// Waits for a condition that nothing announces. The suite's time limit ends it.
@MainActor func until(_ holds: () throws -> Bool) async throws {
    while try !holds() { try await Task.sleep(for: .milliseconds(5)) }
}
