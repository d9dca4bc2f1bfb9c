import Foundation
import RestGenLive
import RestGenMock
import RestGenTestSupport
import Testing

/// A mock, with a client, a store and a unit of work on it.
@MainActor
struct Bench {
    let mock: MockServer
    let studio: StudioClient
    let store: LiveStore
    let work: UnitOfWork

    init(maximumRequests: Int = 6) throws {
        mock = try MockServer(StudioFixtures.blueprint)
        studio = StudioClient(transport: mock.transport)
        store = LiveStore(studio.client)
        work = store.unitOfWork(maximumRequests: maximumRequests)
    }

    /// Such as "POST /posts", in the order of their replies.
    var writes: [String] { mock.writes }

    var patches: [JSONValue?] { mock.requests.map(\.request).filter { $0.method == .patch }.map(\.json) }

    var pending: [String] { work.pendingChanges.map(\.description) }

    /// Puts a post of Ada's on the server.
    @discardableResult
    func post(_ title: String, done: Bool = false) throws -> Post {
        try mock.insert(Post.fixture(title: title, summary: nil, done: done, authorID: 1))
    }

    /// Makes each request wait a second of the clock that it returns.
    func slowDown() -> ManualClock {
        let clock = ManualClock()
        mock.clock = clock
        mock.latency = .seconds(1) ... .seconds(1)
        return clock
    }

    func speedUp(_ clock: ManualClock) {
        mock.latency = .zero ... .zero
        clock.advance(by: .seconds(1))
    }

    func failedSave() async throws -> SaveError {
        try #require(await #expect(throws: SaveError.self) { try await work.save() })
    }
}
