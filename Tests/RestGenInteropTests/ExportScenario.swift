import Foundation
import RestGenTestSupport
import Testing

/// Generates a client from the document that the running Django exports, and runs a program with it.
struct ExportScenario {
    private static let program: String = """
        import Foundation
        import RestGenRuntime

        guard let url = URL(string: CommandLine.arguments[1]) else { exit(2) }
        let blog = BlogClient(baseURL: url)
        let day = CalendarDate(year: 2024, month: 2, day: 29)
        let first = try await blog.posts.create(Post.Draft(title: "héllo", status: .published, publishedOn: day))
        print(first.title, first.publishedOn == day, try await blog.posts.get(first.id) == first)
        for title in ["b", "c"] { try await blog.posts.create(Post.Draft(title: title)) }
        let page = try await blog.posts.list()
        print(page.count, page.total ?? 0, page.hasMore)
        print(try await blog.posts.list(Post.Query(status: .draft, ordering: "-title")).map(\\.title))

        var edited = first
        (edited.title, edited.publishedOn) = ("a", nil)
        let saved = try await blog.posts.save(edited, from: first)
        print(saved.title, saved.publishedOn == nil, saved.status == .published)
        print(try await blog.posts.replace(first.id, Post.Draft(title: "z")).title)

        for body in ["x", "y", "z"] { try await blog.comments.create(Comment.Draft(body: body, post: first.id)) }
        var bodies: [String] = []
        for try await comment in blog.comments.all(Comment.Query(post: first.id)) { bodies.append(comment.body) }
        print(bodies)

        var posts: [Post] = []
        for try await post in blog.posts.all() { posts.append(post) }
        for post in posts { try await blog.posts.delete(post.id) }
        print(posts.count, try await blog.posts.list().count)
        """

    let server: URL

    func run() async throws {
        let compiler = try await SwiftCompiler.built(
            [("main.swift", Self.program)], documentAt: server.appendingPathComponent("openapi/"))
        let outcome = try await compiler.run([server.absoluteString])
        #expect(
            outcome.output == """
                héllo true true
                2 3 true
                ["c", "b"]
                a true true
                z
                ["x", "y", "z"]
                3 0

                """)
    }
}
