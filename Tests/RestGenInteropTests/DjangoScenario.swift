import Foundation
import RestGenRuntime
import Testing

/// What must hold for any server of Schemas/django.yaml that starts with no records. It leaves none behind.
struct DjangoScenario {
    let django: DjangoClient

    func run() async throws {
        #expect(try await django.posts.list().isEmpty)
        let posts = try await create()
        try await page(through: posts)
        try await followRelations(of: posts[1], besides: posts[2])
        try await refuseInvalidRecords()
        try await update(posts[0])
        try await delete(posts)
    }

    private func create() async throws -> [DjangoPost] {
        let price = Decimal(string: "19.99")
        let day = CalendarDate(year: 2024, month: 2, day: 29)
        let first = try await django.posts.create(
            DjangoPost.Draft(title: "Hello", body: "héllo <b>", status: .published, price: price, publishedOn: day))
        #expect(first.title == "Hello" && first.body == "héllo <b>" && first.status == .published)
        #expect(first.price == price && first.publishedOn == day)
        #expect(try await django.posts.get(first.id) == first)

        var posts = [first]
        for number in 2...5 { posts.append(try await django.posts.create(DjangoPost.Draft(title: "Post \(number)"))) }
        #expect(posts[1].status == .draft && posts[1].price == nil)
        return posts
    }

    private func page(through posts: [DjangoPost]) async throws {
        let first = try await django.posts.list()
        #expect(first.items == Array(posts[..<2]))
        #expect(first.total == 5 && first.hasMore)
        #expect(try await django.posts.all().collected() == posts)
        #expect(try await django.posts.list(DjangoPost.Query(pageSize: 4)).count == 4)

        let drafts = DjangoPost.Query(status: .draft, sort: .descending(.title))
        #expect(try await django.posts.all(drafts).collected() == posts.dropFirst().reversed())
    }

    /// Comments have UUID keys and cursor pages.
    private func followRelations(of post: DjangoPost, besides other: DjangoPost) async throws {
        let elsewhere = try await django.comments.create(DjangoComment.Draft(body: "elsewhere", postID: other.id))
        var comments: [DjangoComment] = []
        for body in ["a", "b", "c", "d"] {
            comments.append(try await django.comments.create(DjangoComment.Draft(body: body, postID: post.id)))
        }
        #expect(try await django.comments.get(elsewhere.id) == elsewhere)
        #expect(try await django.comments.all().collected() == [elsewhere] + comments)
        #expect(try await django.comments.post(of: comments[0]) == post)
        let first = try await django.posts.comments(of: post.id)
        let second = try #require(try await first.next())
        #expect(first.items + second.items == comments)
        #expect(!second.hasMore)
        #expect(try await django.posts.allComments(of: post.id).collected() == comments)
    }

    private func refuseInvalidRecords() async throws {
        let blank = await #expect(throws: RESTError.self) { try await django.posts.create(DjangoPost.Draft(title: "")) }
        #expect(blank?.status == 400)
        #expect(blank?.fieldErrors.mapValues(\.count) == ["title": 1])

        let dangling = await #expect(throws: RESTError.self) {
            try await django.comments.create(DjangoComment.Draft(body: "x", postID: 999))
        }
        #expect(dangling?.fieldErrors.mapValues(\.count) == ["postID": 1])
    }

    private func update(_ post: DjangoPost) async throws {
        let renamed = try await django.posts.update(post.id, DjangoPost.Patch(title: "Renamed"))
        #expect(renamed.title == "Renamed" && renamed.price == post.price)

        let nulled = try await django.posts.update(post.id, DjangoPost.Patch(price: .null))
        #expect(nulled.price == nil && nulled.title == "Renamed" && nulled.body == post.body)

        // Saving sends only what changed, so the stale title and price of `post` do not come back.
        var edited = post
        edited.status = .draft
        edited.publishedOn = nil
        _ = try await django.posts.save(edited, from: post)
        let stored = try await django.posts.get(post.id)
        #expect(
            stored.status == .draft && stored.publishedOn == nil && stored.title == "Renamed" && stored.price == nil)
    }

    private func delete(_ posts: [DjangoPost]) async throws {
        for post in posts { try await django.posts.delete(post.id) }
        let missing = await #expect(throws: RESTError.self) { try await django.posts.get(posts[0].id) }
        #expect(missing?.status == 404)
        #expect(missing?.body(as: DjangoProblem.self)?.detail.isEmpty == false)
        #expect(try await django.posts.all().collected().isEmpty)
        #expect(try await django.comments.all().collected().isEmpty)
    }
}
