import Foundation
import RestGenRuntime
import Testing

/// What must hold for any server of Schemas/rails.yaml that starts with no records. It leaves none behind.
struct RailsScenario {
    let rails: RailsClient

    func run() async throws {
        #expect(try await rails.posts.list().isEmpty)
        let posts = try await create()
        try await page(through: posts)
        try await followRelations(of: posts[1], besides: posts[2])
        try await refuseInvalidRecords()
        try await update(posts[0])
        try await delete(posts)
    }

    private func create() async throws -> [RailsPost] {
        let price = Decimal(string: "19.99")
        let day = CalendarDate(year: 2024, month: 2, day: 29)
        let first = try await rails.posts.create(
            RailsPost.Draft(
                title: "Hello", body: "héllo <b>", published: true, views: 3, price: price, publishedOn: day))
        #expect(first.title == "Hello" && first.body == "héllo <b>" && first.published == true && first.views == 3)
        #expect(first.price == price && first.publishedOn == day)
        #expect(try await rails.posts.get(first.id) == first)

        var posts = [first]
        for number in 2...5 { posts.append(try await rails.posts.create(RailsPost.Draft(title: "Post \(number)"))) }
        #expect(posts[1].body == nil && posts[1].price == nil)
        return posts
    }

    private func page(through posts: [RailsPost]) async throws {
        let first = try await rails.posts.list()
        #expect(first.items == Array(posts[..<2]))
        #expect(first.total == 5 && first.hasMore)
        #expect(try await first.next()?.items == Array(posts[2..<4]))
        #expect(try await rails.posts.all().collected() == posts)
        #expect(try await rails.posts.list(RailsPost.Query(pageSize: 4)).count == 4)
    }

    private func followRelations(of post: RailsPost, besides other: RailsPost) async throws {
        _ = try await rails.comments.create(RailsComment.Draft(body: "elsewhere", postID: other.id))
        var comments: [RailsComment] = []
        for body in ["a", "b", "c"] {
            comments.append(try await rails.comments.create(RailsComment.Draft(body: body, postID: post.id)))
        }
        #expect(try await rails.comments.post(of: comments[0]) == post)
        let first = try await rails.posts.comments(of: post.id)
        let second = try #require(try await first.next())
        #expect(first.items + second.items == comments)
        #expect(!second.hasMore)
        #expect(try await rails.posts.allComments(of: post.id).collected() == comments)
    }

    private func refuseInvalidRecords() async throws {
        let blank = await #expect(throws: RESTError.self) { try await rails.posts.create(RailsPost.Draft(title: "")) }
        #expect(blank?.status == 422)
        #expect(blank?.fieldErrors.mapValues(\.count) == ["title": 1])

        // Rails names the association, `post`, where the field is `post_id`.
        let dangling = await #expect(throws: RESTError.self) {
            try await rails.comments.create(RailsComment.Draft(body: "x", postID: 999))
        }
        #expect(dangling?.fieldErrors.mapValues(\.count) == ["postID": 1])
    }

    private func update(_ post: RailsPost) async throws {
        let renamed = try await rails.posts.update(post.id, RailsPost.Patch(title: "Renamed"))
        #expect(renamed.title == "Renamed" && renamed.body == post.body)

        let nulled = try await rails.posts.update(post.id, RailsPost.Patch(body: .null))
        #expect(nulled.body == nil && nulled.title == "Renamed" && nulled.price == post.price)

        // Saving sends only what changed, so the stale title and body of `post` do not come back.
        var edited = post
        edited.views = 4
        edited.publishedOn = nil
        _ = try await rails.posts.save(edited, from: post)
        let stored = try await rails.posts.get(post.id)
        #expect(stored.views == 4 && stored.publishedOn == nil && stored.title == "Renamed" && stored.body == nil)
    }

    private func delete(_ posts: [RailsPost]) async throws {
        for post in posts { try await rails.posts.delete(post.id) }
        let missing = await #expect(throws: RESTError.self) { try await rails.posts.get(posts[0].id) }
        #expect(missing?.status == 404)
        #expect(try await rails.posts.all().collected().isEmpty)
        #expect(try await rails.comments.all().collected().isEmpty)
    }
}
