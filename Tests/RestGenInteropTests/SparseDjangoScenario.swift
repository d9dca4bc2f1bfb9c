import Foundation
import RestGenLive
import Testing

/// Clients whose schemas say little, against the Django app. It leaves no records behind.
@MainActor
struct SparseDjangoScenario {
    let server: URL

    func run() async throws {
        let django = DjangoClient(baseURL: server)
        let (sparse, whole) = (SparseDjangoClient(baseURL: server), WholeDjangoClient(baseURL: server))
        let (price, day) = (Decimal(string: "19.99"), CalendarDate(year: 2024, month: 2, day: 29))
        let draft = DjangoPost.Draft(title: "Kept", body: "Old", status: .published, price: price, publishedOn: day)
        var posts: [DjangoPost] = []
        for _ in 1...5 { posts.append(try await django.posts.create(draft)) }
        #expect(try await sparse.posts.all().collected().map(\.id) == posts.map(\.id))

        let noDay: CalendarDate? = nil
        try await sparse.posts.update(posts[0].id, .init(body: "New", publishedOn: noDay))
        try await django.posts.update(posts[1].id, .init(body: "New", publishedOn: noDay))
        let work = LiveStore(sparse.client).unitOfWork()
        work.update(try await sparse.posts.get(posts[2].id)) { $0.body = "New" }
        try await work.save()
        for index in 0...2 { posts[index].body = "New" }

        try await whole.posts.replace(posts[3].id, .init(title: "Kept", publishedOn: noDay))
        try await whole.posts.update(posts[4].id, .init(publishedOn: .null))
        for index in 3...4 { posts[index].publishedOn = nil }

        #expect(try await django.posts.all().collected() == posts)
        for post in posts { try await django.posts.delete(post.id) }
    }
}
