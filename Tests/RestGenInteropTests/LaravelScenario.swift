import Foundation
import RestGenRuntime
import Testing

/// What must hold for any server of Schemas/laravel.yaml that starts with no records.
struct LaravelScenario {
    let laravel: LaravelClient
    /// Whether the server has the app's own logic, which sets `coverSize`.
    let measuresCovers: Bool

    private let links: [LaravelLink] = [LaravelLink(label: "a", href: "/a"), LaravelLink(label: "b", href: "/b")]

    func run() async throws {
        let first = try await laravel.posts.create(
            LaravelPost.Draft(title: "héllo & co", isDraft: false, tags: ["x", "y"], links: links))
        #expect(first.title == "héllo & co" && !first.isDraft && first.tags == ["x", "y"] && first.links == links)
        #expect(try await laravel.posts.get(first.id) == first)
        var posts = [first]
        for number in 2...18 {
            posts.append(try await laravel.posts.create(LaravelPost.Draft(title: "Post \(number)", isDraft: true)))
        }
        try await page(through: posts)
        try await pageComments(of: first)
        try await refuseInvalidRecords()
        try await update(first)
        for post in posts { try await laravel.posts.delete(post.id) }
        let missing = await #expect(throws: RESTError.self) { try await laravel.posts.get(first.id) }
        #expect(missing?.status == 404 && missing?.body(as: JSONValue.self)?["message"]?.string?.isEmpty == false)
    }

    private func page(through posts: [LaravelPost]) async throws {
        let page = try await laravel.posts.list()
        #expect(page.count == 15 && page.total == 18 && page.hasMore)
        #expect(try await laravel.posts.all().collected() == posts)
        // Laravel's links leave the filter out.
        #expect(try await laravel.posts.all(LaravelPost.Query(isDraft: true)).collected() == Array(posts[1...]))
        #expect(try await laravel.posts.list(LaravelPost.Query(isDraft: false)).items == [posts[0]])
        let chosen = LaravelPost.Query(ids: [posts[1].id, posts[3].id])
        #expect(try await laravel.posts.list(chosen).items == [posts[1], posts[3]])
    }

    private func pageComments(of post: LaravelPost) async throws {
        let bodies = (1...17).map { "Comment \($0)" }
        for body in bodies { try await laravel.comments.create(LaravelComment.Draft(body: body, postID: post.id)) }
        #expect(try await laravel.comments.list().count == 15)
        #expect(try await laravel.comments.all().collected().map(\.body) == bodies)
    }

    private func refuseInvalidRecords() async throws {
        let draft = LaravelPost.Draft(
            title: String(repeating: "x", count: 21), isDraft: true,
            links: [links[0], LaravelLink(label: "too long", href: "/")])
        let long = await #expect(throws: RESTError.self) { try await laravel.posts.create(draft) }
        #expect(long?.status == 422 && long?.fieldErrors.keys.sorted() == ["links.1.label", "title"])
        let dangling = await #expect(throws: RESTError.self) {
            try await laravel.comments.create(LaravelComment.Draft(body: "x", postID: 999))
        }
        #expect(dangling?.fieldErrors.keys.sorted() == ["postID"])
    }

    private func update(_ post: LaravelPost) async throws {
        let cover = RESTFile(data: Data([0, 1, 2]), name: "cover.png")
        let covered = try await laravel.posts.update(
            post.id, LaravelPost.Patch(title: "Covered", isDraft: true, cover: cover))
        #expect(covered.title == "Covered" && covered.isDraft && covered.tags == post.tags)
        if measuresCovers { #expect(covered.coverSize == 3) }
        let cleared = try await laravel.posts.update(post.id, LaravelPost.Patch(tags: []))
        #expect(cleared.tags ?? [] == [] && cleared.links == links)
    }
}
