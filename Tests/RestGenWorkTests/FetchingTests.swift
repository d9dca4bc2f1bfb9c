import RestGenLive
import RestGenMock
import Testing

@MainActor
struct FetchingTests {
    let bench: Bench
    /// Titled E, D, C, B and A, two a page. Only D is done.
    let posts: [Post]
    var work: UnitOfWork { bench.work }
    var client: PostClient { bench.studio.posts }

    init() throws {
        let bench = try Bench()
        self.bench = bench
        posts = try ["E", "D", "C", "B", "A"].map { try bench.post($0, done: $0 == "D") }
    }

    @Test func aLimitReadsOnlyThePagesThatItNeeds() async throws {
        let query = Post.Query(done: false, sort: .ascending(.title))
        #expect(try await work.fetch(client, query, limit: 0).isEmpty)
        #expect(try await work.fetch(client, query, limit: 2).map(\.title) == ["A", "B"])
        #expect(bench.mock.requests.count == 1)
    }

    @Test func aFilterAndASortOfYourOwnSeeEveryPage() async throws {
        let found = try await work.fetch(
            client, where: { $0.title != "B" }, sortedBy: { $0.title < $1.title }, limit: 2)
        #expect(found.map(\.title) == ["A", "C"])
    }

    @Test func pendingChangesShow() async throws {
        let query = Post.Query(done: false, sort: .ascending(.title))
        work.delete(posts[4])
        work.update(posts[3]) { $0.title = "Z" }
        #expect(try await work.fetch(client, query, limit: 2).map(\.title) == ["C", "E"])
        work.update(posts[1]) { $0.done = false }
        work.update(posts[2]) { $0.done = true }
        #expect(try await work.fetch(client, query).map(\.title) == ["D", "E", "Z"])
        #expect(try await work.fetch(client, key: posts[3].id)?.title == "Z")
        #expect(try await work.fetch(client, key: posts[4].id) == nil)
        #expect(try await work.fetch(client, key: 99) == nil)
        work.rollback()
        #expect(try await work.fetch(client, query).map(\.title) == ["A", "B", "C", "E"])
    }

    @Test func aPendingEditLiesOverWhatOthersChanged() async throws {
        work.update(posts[0]) { $0.title = "Mine" }
        var theirs = posts[0]
        theirs.summary = "Theirs"
        try bench.mock.update(theirs)
        var seen = try #require(try await work.fetch(client, limit: 1).first)
        #expect(seen.title == "Mine" && seen.summary == "Theirs")
        seen.done = true
        work.update(seen)
        try await work.save()
        #expect(bench.patches == [["title": "Mine", "done": true]])
    }
}
