import Foundation
import RestGenLive
import Testing

/// Writes with no network, a restart, and then a real server. Each leaves no records behind.
extension RealServerTests {
    private struct NoNetwork: RESTTransport {
        func send(_ request: RESTRequest) async throws -> RESTResponse { throw URLError(.notConnectedToInternet) }
    }

    @Test(.enabled(if: Servers.rails != nil, "run 'make interop'"))
    @MainActor func railsAfterBeingOffline() async throws {
        let (rails, disk) = (RailsClient(baseURL: Servers.rails), RESTMemoryStore())
        let old = try await rails.posts.create(
            RailsPost.Draft(title: "Old", price: 1.5, publishedOn: CalendarDate("2024-02-29")))
        let offline = RailsClient(baseURL: Servers.rails, transport: NoNetwork())
        let store = LiveStore(offline.client, outbox: try Outbox(store: disk, account: "ada"))
        let post = try await store.create(offline.posts, RailsPost.Draft(title: "New"))
        try await store.create(offline.comments, RailsComment.Draft(body: "First", postID: post.value?.id ?? 0))
        try await store.create(offline.posts, RailsPost.Draft(title: ""))
        let work = store.unitOfWork()
        work.update(old) { ($0.title, $0.price, $0.publishedOn) = ("Mine", 2, nil) }
        try await work.save()
        try await store.clear()
        try await rails.posts.update(old.id, RailsPost.Patch(title: "Theirs"))

        try await sendAfterARestart(rails.client, disk)
        let posts = try await rails.posts.all().collect()
        #expect(posts.map(\.title) == ["Mine", "New"] && posts[0].price == 2 && posts[0].publishedOn == nil)
        #expect(try await rails.posts.comments(of: posts[1].id).map(\.body) == ["First"])
        for post in posts { try await rails.posts.delete(post.id) }
    }

    @Test(.enabled(if: Servers.django != nil, "run 'make interop'"))
    @MainActor func djangoAfterBeingOffline() async throws {
        let (django, disk) = (DjangoClient(baseURL: Servers.django), RESTMemoryStore())
        let old = try await django.posts.create(DjangoPost.Draft(title: "Old", price: 1.5))
        let offline = DjangoClient(baseURL: Servers.django, transport: NoNetwork())
        let store = LiveStore(offline.client, outbox: try Outbox(store: disk, account: "ada"))
        let post = try await store.create(offline.posts, DjangoPost.Draft(title: "New"))
        let comment = try await store.create(
            offline.comments, DjangoComment.Draft(body: "Typo", postID: post.value?.id ?? 0))
        try await comment.edit { $0.body = "First" }.value
        try await store.create(offline.posts, DjangoPost.Draft(title: ""))
        let work = store.unitOfWork()
        work.update(old) { ($0.title, $0.price) = ("Mine", 2) }
        try await work.save()
        try await store.clear()
        try await django.posts.update(old.id, DjangoPost.Patch(title: "Theirs"))

        try await sendAfterARestart(django.client, disk)
        let posts = try await django.posts.all(DjangoPost.Query(sort: .ascending(.title))).collect()
        #expect(posts.map(\.title) == ["Mine", "New"] && posts[0].price == 2)
        #expect(try await django.posts.comments(of: posts[1].id).map(\.body) == ["First"])
        for post in posts { try await django.posts.delete(post.id) }
    }

    @MainActor private func sendAfterARestart(_ client: RESTClient, _ disk: RESTMemoryStore) async throws {
        let outbox = try Outbox(store: disk, account: "ada")
        let store = LiveStore(client, outbox: outbox)
        await outbox.send()
        try #require(outbox.entries.map(\.state) == [.refused, .conflict])
        #expect(
            outbox.entries[0].fieldErrors.keys.sorted() == ["title"] && outbox.entries[1].conflictingFields == ["title"]
        )
        try await outbox.resolve(outbox.entries[1], .keepMine)
        try await outbox.discard(outbox.entries[0])
        await outbox.send()
        #expect(store.outbox?.entries == [])
    }
}
