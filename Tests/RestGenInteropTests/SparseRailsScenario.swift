import Foundation
import RestGenLive
import Testing

/// A client whose schema says little, against the Rails app. It leaves no records behind.
@MainActor
struct SparseRailsScenario {
    let server: URL

    func run() async throws {
        let (rails, sparse) = (RailsClient(baseURL: server), SparseRailsClient(baseURL: server))
        var ids: [Int] = []
        for number in 1...5 {
            ids.append(try await rails.posts.create(RailsPost.Draft(title: "\(number)", body: "Kept", views: 3)).id)
        }
        #expect(try await sparse.posts.all().collected().map(\.id) == ids)

        let noBody: String? = nil
        try await sparse.posts.update(ids[0], .init(title: "New", body: noBody))
        try await rails.posts.update(ids[1], .init(title: "New", body: noBody))
        let live = LiveStore(sparse.client).object(sparse.posts, ids[2])
        try await live.load()
        try await live.edit { $0.title = "New" }.value
        for id in ids[..<3] {
            let post = try await rails.posts.get(id)
            #expect(post.title == "New" && post.body == "Kept" && post.views == 3)
        }

        try await sparse.posts.replace(ids[3], .init(title: "New", body: noBody))
        try await sparse.posts.update(ids[4], .init(title: "New", body: .orNull(noBody)))
        for id in ids[3...] {
            let post = try await rails.posts.get(id)
            #expect(post.title == "New" && post.body == nil && post.views == 3)
        }
        for id in ids { try await rails.posts.delete(id) }
    }
}
