import Foundation
import RestGenEmit
import RestGenJSON
import RestGenSchema
import Testing

@testable import RestGenHTTPServer
@testable import RestGenMock

/// A mock of three notes behind its web front, with no socket.
struct Site {
    private static let schema: String = """
        api: {name: Notes, auth: {query: k}, pagination: {style: link, pageSize: 2, total: {header: X-Count}}}
        resources:
          Note:
            fields: {title: string}
            fixtures: [{id: 1, title: a}, {id: 2, title: b}, {id: 3, title: c}]
        """

    let mock: MockServer
    private let front: WebResponder

    init(host: String = "127.0.0.1", origins: [String] = []) throws {
        mock = try Self.makeMock()
        front = WebResponder(mock: mock, policy: try AccessPolicy(host: host, allowedOrigins: origins) { "Desk.lan" })
    }

    static func makeMock() throws -> MockServer {
        let api = try #require(SchemaLoader.load(path: "notes.yaml") { _ in Array(schema.utf8) }.api)
        return try MockServer(blueprint: SwiftGenerator.blueprint(for: api), store: RESTMemoryStore(), seed: 1)
    }

    /// Goes the way that the listener does.
    func outcome(_ method: RESTMethod, _ target: String, _ body: String = "", headers: RESTHeaders = [:]) async
        -> HTTPOutcome
    {
        var headers = headers
        headers["Host"] = headers["Host"] ?? "127.0.0.1:8888"
        headers["Content-Type"] = headers["Content-Type"] ?? "application/json"
        let request = HTTPRequest(
            method: method, target: target, headers: headers, body: Data(body.utf8), origin: "http://localhost")
        if let outcome = front.immediateOutcome(for: request) { return outcome }
        return await front.outcome(for: request)
    }

    @discardableResult
    func send(_ method: RESTMethod, _ target: String, _ body: String = "", headers: RESTHeaders = [:]) async throws
        -> RESTResponse
    {
        var response: RESTResponse?
        if case .reply(let reply) = await outcome(method, target, body, headers: headers) { response = reply }
        return try #require(response)
    }

    func control(_ method: RESTMethod, _ name: String, _ body: String = "") async throws -> JSONValue {
        let response = try await send(method, "/_restgen/" + name, body)
        try #require(response.status == 200, "\(response.text)")
        return try JSONValue(parsing: response.text)
    }
}
