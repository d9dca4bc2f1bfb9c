import Foundation
import Observation
import RestGenLive
import RestGenMock
import RestGenSQLite
import Testing

/// A live store on a cache in a real file.
@MainActor
final class OfflineTests {
    let bench: Bench
    let file: URL = FileManager.default.temporaryDirectory.appendingPathComponent("restgen-\(UUID()).sqlite")

    init() throws { bench = try Bench() }

    deinit { try? FileManager.default.removeItem(at: file) }

    private func launch() throws -> (studio: StudioClient, store: LiveStore, cache: LiveCache) {
        let studio = StudioClient(auth: .bearer("s3cret-token"), transport: bench.mock.transport)
        let cache = LiveCache(store: try RESTSQLiteStore(url: file))
        return (studio, LiveStore(studio.client, cache: cache), cache)
    }

    private func visit() async throws {
        let (studio, store, cache) = try launch()
        try await store.object(studio.people, 1).load()
        try await store.list(studio.posts, Post.Query()).load()
        await cache.flush()
    }

    /// Returns once an observed condition holds.
    private func wait(until condition: () -> Bool) async {
        while !condition() {
            await withCheckedContinuation { continuation in
                withObservationTracking {
                    _ = condition()
                } onChange: {
                    continuation.resume()
                }
            }
        }
    }

    @Test(.timeLimit(.minutes(5))) func theLastValueShowsStaleAndIsThenRevalidated() async throws {
        var post = try bench.post("Before")
        try await visit()
        post.title = "After"
        try bench.mock.update(post)
        try bench.mock.update(Person.fixture(id: 1, name: "Ida", mentorID: nil))

        let clock = bench.slowDown()
        let (studio, store, _) = try launch()
        let (person, list) = (store.object(studio.people, 1), store.list(studio.posts, Post.Query()))
        await wait { person.value != nil && !list.items.isEmpty }
        #expect(person.value?.name == "Ada" && person.isStale)
        #expect(list.items.map(\.title) == ["Before"] && list.isStale)
        await clock.waitForSleepers(2)
        bench.speedUp(clock)
        await wait { !person.isStale && !list.isStale }
        #expect(person.value?.name == "Ida" && list.items.map(\.title) == ["After"])
    }

    @Test(.timeLimit(.minutes(5))) func withoutANetworkTheLastValueStays() async throws {
        try await visit()
        bench.mock.fail(share: 1, with: .droppedConnection)
        let (studio, store, _) = try launch()
        let person = store.object(studio.people, 1)
        await wait { person.value != nil && person.error != nil }
        #expect(person.value?.name == "Ada" && person.isStale)
    }

    @Test func loggingOutEmptiesTheFile() async throws {
        try bench.post("Private")
        try await visit()
        #expect(try Data(contentsOf: file).range(of: Data("Private".utf8)) != nil)
        let (studio, store, cache) = try launch()
        try await store.object(studio.people, 1).load()
        try await store.clear()
        await cache.flush()
        #expect(try RESTSQLiteStore(url: file).collections().isEmpty)
    }

    @Test func theFileHoldsNoCredential() async throws {
        bench.mock.ignoresUnknownParameters = true
        let (studio, store, cache) = try launch()
        let route = RESTEndpoint().get("/people/1").query("key", "s3cret-query").header("X-Key", "s3cret-header")
        try await store.object(route, as: Person.self).load()
        _ = try await studio.people.create(Person.Draft(name: "Ida", password: "s3cret-password"))
        try await store.list(studio.people, Person.Query()).load()
        await cache.flush()
        let bytes = try Data(contentsOf: file)
        #expect(bytes.range(of: Data("Ida".utf8)) != nil)
        for text in ["s3cret", "studio.example"] { #expect(bytes.range(of: Data(text.utf8)) == nil) }
    }
}
