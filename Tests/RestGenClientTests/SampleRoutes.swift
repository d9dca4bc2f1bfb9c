// Routes and clients in the form that restgen generates, written by hand so that the runtime is tested alone.

import Foundation
import RestGenRuntime

nonisolated enum PostRoute: RESTEndpointRoute {
    case list(Post.Query)
    case get(id: Int)
    case exists(id: Int)
    case create(Post.Draft)
    case update(id: Int, Post.Patch)
    case delete(id: Int)
    case publish(id: Int, requestID: String?)

    private static let base: RESTEndpoint = BlogRoute.base.model(Post.self)

    var endpoint: RESTEndpoint {
        switch self {
        case .list(let query):
            Self.base.get("/posts.json").queryFields(query, styles: ["tags": .comma]).reply(at: "results")
                .paginated(.page("page"), next: .body("next"), total: .body("count"))
        case .get(let id):
            Self.base.get("/posts/{id}.json", id)
        case .exists(let id):
            Self.base.head("/posts/{id}.json", id)
        case .create(let draft):
            Self.base.post("/posts.json").json(draft).envelope("post")
        case .update(let id, let patch):
            Self.base.patch("/posts/{id}.json", id).json(patch).envelope("post")
        case .delete(let id):
            Self.base.delete("/posts/{id}.json", id)
        case .publish(let id, let requestID):
            Self.base.post("/posts/{id}/publish.json", id).header("X-Request-ID", requestID)
        }
    }
}

nonisolated enum BlogRoute: RESTEndpointRoute {
    case logIn([String: String])
    case search(q: String, tags: [String]?)
    case putFile(name: String, RESTFile)
    case file(name: String)

    static let base: RESTEndpoint = RESTEndpoint().auth(.bearer).header("Accept-Language", "en")
        .fieldErrors(at: nil).errorBody(Problem.self)

    var endpoint: RESTEndpoint {
        switch self {
        case .logIn(let body):
            Self.base.post("/tokens").noAuth().form(body)
        case .search(let q, let tags):
            Self.base.get("/search").optionalAuth(.bearer).query("q", q).query("tags", tags, style: .brackets)
                .timeout(60).cachePolicy(.reloadIgnoringLocalCacheData)
        case .putFile(let name, let body):
            Self.base.put("/files/{name}", name).raw(body)
        case .file(let name):
            Self.base.get("/files/{name}", name)
        }
    }
}

nonisolated struct BlogClient: RESTAPI {
    static let defaultBaseURL: String? = nil
    var client: RESTClient

    init(_ client: RESTClient) { self.client = client }

    var posts: PostClient { PostClient(client: client) }

    func logIn(_ body: [String: String]) async throws -> [String: String] {
        try await client.value(BlogRoute.logIn(body))
    }

    func search(q: String, tags: [String]? = nil) async throws -> [Post] {
        try await client.value(BlogRoute.search(q: q, tags: tags))
    }

    func putFile(name: String, _ body: RESTFile) async throws {
        try await client.perform(BlogRoute.putFile(name: name, body))
    }

    func file(name: String) async throws -> RESTFile {
        try await client.file(BlogRoute.file(name: name))
    }
}

nonisolated struct PostClient: RESTService {
    var client: RESTClient

    func list(_ query: Post.Query = Post.Query()) async throws -> RESTPage<Post> {
        try await client.page(PostRoute.list(query))
    }

    func all(_ query: Post.Query = Post.Query()) -> RESTSequence<Post> {
        client.all(PostRoute.list(query))
    }

    func get(_ id: Int) async throws -> Post {
        try await client.value(PostRoute.get(id: id))
    }

    func exists(_ id: Int) async throws -> Bool {
        try await client.exists(PostRoute.exists(id: id))
    }

    @discardableResult
    func create(_ draft: Post.Draft) async throws -> Post {
        try await client.create(PostRoute.create(draft), get: PostRoute.get(id:))
    }

    @discardableResult
    func update(_ id: Int, _ patch: Post.Patch) async throws -> Post {
        try await client.update(PostRoute.update(id: id, patch), get: PostRoute.get(id: id))
    }

    @discardableResult
    func save(_ edited: Post, from original: Post) async throws -> Post {
        let patch = try Post.Patch(from: original, to: edited)
        return patch == Post.Patch() ? edited : try await update(original.id, patch)
    }

    func delete(_ id: Int) async throws {
        try await client.perform(PostRoute.delete(id: id))
    }

    @discardableResult
    func publish(id: Int, requestID: String? = nil) async throws -> Post? {
        try await client.optionalValue(PostRoute.publish(id: id, requestID: requestID))
    }
}
