import Foundation
import RestGenLive
import RestGenOpenAPI
import RestGenSchema
import RestGenTestSupport
import RestGenVerify
import Testing

/// `verify` against real servers: nothing for their right schemas, and each fault that is planted in one.
extension RealServerTests {
    private typealias Plant = (old: String, new: String, words: String)

    @Test(.enabled(if: Servers.rails != nil, "run 'make interop'"))
    func verifyRails() async throws {
        let rails = RailsClient(baseURL: Servers.rails)
        for number in [3, 1, 4, 5, 2] {
            let post = try await rails.posts.create(RailsPost.Draft(title: "P\(number)", views: number, price: 1.5))
            try await rails.comments.create(RailsComment.Draft(body: "C", postID: post.id))
        }
        try await verify(
            "rails", with: rails.client,
            [
                ("body: string?", "body: string", "must not be null"),
                ("views: int?", "views: bool?", "must be true or false"),
                ("    hasMany:", "    sort: [views]\n    hasMany:", "ignores the order 'views'"),
                ("published: bool?", "published: bool?\n      subtitle: {type: string, readOnly: true}", "is required"),
            ])
        for post in try await rails.posts.all().collect() { try await rails.posts.delete(post.id) }
    }

    @Test(.enabled(if: Servers.django != nil, "run 'make interop'"))
    func verifyDjango() async throws {
        let django = DjangoClient(baseURL: Servers.django)
        for number in [3, 1, 4, 5, 2] {
            let post = try await django.posts.create(
                DjangoPost.Draft(title: "P\(number)", status: number < 3 ? .published : .draft))
            try await django.comments.create(DjangoComment.Draft(body: "C", postID: post.id))
        }
        try await verify(
            "django", with: django.client,
            [
                ("filters: [status]", "filters: [status, title]", "ignores the filter 'title'"),
                ("[draft, published]}", "[draft], closed: true}", "must be one of"),
                ("    sort: [title]", "    sort: [title]\n    envelope: {many: data}", "no envelope 'data'"),
            ])
        for post in try await django.posts.all().collect() { try await django.posts.delete(post.id) }
    }

    @Test(.enabled(if: Servers.fastAPI != nil, "run 'make interop'"))
    func verifyFastAPI() async throws {
        let shop = FastAPIClient(baseURL: Servers.fastAPI, auth: .bearer("token-of-ada"))
        for number in 1...5 {
            try await shop.items.create(FastAPIItem.Draft(name: "I\(number)", unitPrice: Double(number) + 0.5))
        }
        try await verify(
            "fastapi", with: shop.client,
            [
                ("unitPrice: double", "unitPrice: int", "must be a whole number"),
                ("pagination: page", "pagination: {style: page, page: p, size: size}", "'pagination'"),
                ("    query:", "    update: PUT\n    query:", "405"),
            ])
        for item in try await shop.items.all().collect() { try await shop.items.delete(item.id) }
    }

    private func verify(_ name: String, with client: RESTClient, _ plants: [Plant]) async throws {
        let schema = try String(contentsOf: Project.root.appending(path: "Schemas/\(name).yaml"), encoding: .utf8)
        func faults(_ text: String) async throws -> [String] {
            let api = try #require(
                DocumentLoader.load(path: "api.yaml", options: ImportOptions()) { _ in Array(text.utf8) }.schema.api)
            var options = Verifier.Options()
            options.writes = true
            let report = await Verifier(api, client: client, options: options).run()
            try #require(report.replyCount > 5)
            return report.findings.filter { $0.severity != .note }.map(\.message)
        }
        #expect(try await faults(schema) == [])
        for plant in plants {
            let found = try await faults(schema.replacing(plant.old, with: plant.new, maxReplacements: 1))
            #expect(found.contains { $0.contains(plant.words) }, "\(plant.new): \(found)")
        }
    }
}
