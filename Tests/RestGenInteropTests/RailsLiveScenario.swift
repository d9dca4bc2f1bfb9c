import RestGenLive
import RestGenRuntime
import RestGenTestSupport
import Testing

/// Units of work and live objects, against any server of Schemas/rails.yaml. It leaves no records behind.
@MainActor
struct RailsLiveScenario {
    let clock: ManualClock = ManualClock()
    /// Makes a client that shares nothing with the others.
    let connect: () -> RailsClient

    func run() async throws {
        let (rails, other) = (connect(), connect())
        let store = LiveStore(rails.client, clock: clock)
        let work = store.unitOfWork()
        let insert = work.insert(RailsPost.Draft(title: "With comments"))
        let comments = ["a", "b", "c"].map { body in
            work.insert(after: insert) { RailsComment.Draft(body: body, postID: $0.id) }
        }
        try await work.save()
        let post = try #require(insert.record)
        #expect(try await other.posts.get(post.id) == post)
        #expect(try await other.posts.allComments(of: post.id).collected().map(\.body).sorted() == ["a", "b", "c"])

        try await poll(store.object(rails.posts, post.id)) {
            try await other.posts.update(post.id, RailsPost.Patch(title: "Changed elsewhere"))
        }

        work.delete(post)
        for comment in comments { work.delete(comment) }
        try await work.save()
        #expect(try await other.posts.list().isEmpty)
    }

    private func poll(_ live: Live<RailsPost>, change: () async throws -> RailsPost) async throws {
        try await live.load()
        var titles: [String] = []
        let token = live.onChange { titles.append($0.title) }
        live.poll(every: .seconds(30))
        await clock.waitForSleepers()
        await pollOnce()
        let changed = try await change()
        #expect(live.value != changed)
        await pollOnce()
        #expect(live.value == changed && live.error == nil)
        #expect(titles == ["With comments", changed.title])
        token.cancel()
        live.stopPolling()
    }

    /// Polling sleeps again once its reply has been taken.
    private func pollOnce() async {
        clock.advance(by: .seconds(30))
        await clock.waitForSleepers()
    }
}
