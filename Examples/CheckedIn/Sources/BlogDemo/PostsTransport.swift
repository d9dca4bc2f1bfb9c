import Foundation
import RestGenRuntime

/// Stands in for the network: keeps posts in memory, answers as Rails would, and prints each exchange.
actor PostsTransport: RESTTransport {
    private typealias Record = [String: JSONValue]

    private var posts: [Int: Record] = [:]
    private var lastID: Int = 0

    func send(_ request: RESTRequest) throws -> RESTResponse {
        print("  > \(request) \(String(decoding: request.body ?? Data(), as: UTF8.self))")
        let response = try answer(request)
        print("  < \(response.status) \(response.text)")
        return response
    }

    private func answer(_ request: RESTRequest) throws -> RESTResponse {
        let fields =
            try request.body.flatMap { try JSONDecoder().decode([String: Record].self, from: $0)["post"] } ?? [:]
        if fields["title"] == "" { return try reply(422, ["title": ["can't be blank"]]) }

        switch (request.method, Int(request.url.deletingPathExtension().lastPathComponent)) {
        case (.get, nil):
            let all = posts.sorted { $0.key < $1.key }.map(\.value)
            let page = URLComponents(url: request.url, resolvingAgainstBaseURL: false)?.queryItems?
                .first { $0.name == "page" }?.value
            return try reply(200, page == nil || page == "1" ? all : [])
        case (.post, nil):
            lastID += 1
            posts[lastID] = fields.merging(["id": .number(JSONNumber(lastID))]) { $1 }
            return try reply(201, posts[lastID])
        case (.patch, let id?) where posts[id] != nil:
            posts[id]?.merge(fields) { $1 }
            return try reply(200, posts[id])
        case (.delete, let id?) where posts[id] != nil:
            posts[id] = nil
            return RESTResponse(status: 204)
        default:
            return try reply(404, ["message": "Not found"])
        }
    }

    private func reply(_ status: Int, _ body: some Encodable) throws -> RESTResponse {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return RESTResponse(
            status: status, headers: ["Content-Type": "application/json"], body: try encoder.encode(body))
    }
}
