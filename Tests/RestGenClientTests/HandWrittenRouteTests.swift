import Foundation
import RestGenRuntime
import RestGenStubServer
import Testing

private struct User: Codable, Equatable {
    var fullName: String
}

private enum UserRoute: RESTRoute {
    case named(String)

    var method: RESTMethod { .get }

    var path: String {
        switch self {
        case .named(let name): "/users/\(name)"
        }
    }
}

private final class SignUp: RESTRoute {
    var user: User = User(fullName: "Ada")
    let method: RESTMethod = .post
    let path: String = "users?invited=1"
    let requiresAuth: Bool = false

    func configure(_ endpoint: RESTEndpoint) -> RESTEndpoint {
        endpoint.encodable(user).envelope("user").reply(at: "data").query("a", "b")
    }
}

@Suite struct HandWrittenRouteTests {
    private let ada: StubReply = .json(#"{"fullName":"Ada"}"#)

    @Test func needsOnlyAMethodAndAPath() async throws {
        let server = try StubServer(.json(#"{"full_name":"Ada"}"#))
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let client = RESTClient(host: server.url.absoluteString, auth: .bearer("t"))
        #expect(try await client.send(UserRoute.named("é #%2F%"), as: User.self, decoder: decoder).fullName == "Ada")
        #expect(server.lines == ["GET /users/%C3%A9%20%23%2F%25"])
        #expect(server.requests.first?.header("Authorization") == "Bearer t")
        #expect(try await failure { try await client.send(UserRoute.named("../admin")) }.kind == .invalidRequest)
    }

    @MainActor @Test func sendsAClassWithACodableBody() async throws {
        let server = try StubServer(.json(#"{"data":{"fullName":"Ada"}}"#))
        let client = RESTClient(baseURL: server.url, auth: .bearer("t"))
        let route = SignUp()
        #expect(try await client.send(route, as: User.self) == route.user)
        let request = try #require(server.requests.first)
        #expect(request.line == "POST /users?invited=1&a=b" && request.text == #"{"user":{"fullName":"Ada"}}"#)
        #expect(request.header("Authorization") == nil)
    }

    @Test func completesOnTheChosenQueue() async throws {
        let server = try StubServer(ada)
        let queue = DispatchQueue(label: "chosen")
        let result = await withCheckedContinuation { continuation in
            server.client.send(UserRoute.named("a"), as: User.self, queue: queue) {
                dispatchPrecondition(condition: .onQueue(queue))
                continuation.resume(returning: $0)
            }
        }
        #expect(try result.get().fullName == "Ada" && server.requests.count == 1)
    }

    @Test func blocksAThreadUntilTheReply() async throws {
        let server = try StubServer(ada, .status(404))
        let (name, status): (String?, Int?) = await withCheckedContinuation { continuation in
            Thread.detachNewThread {
                let user = try? server.client.sendAndWait(UserRoute.named("a"), as: User.self)
                let error = #expect(throws: RESTError.self) { try server.client.sendAndWait(UserRoute.named("b")) }
                continuation.resume(returning: (user?.fullName, error?.status))
            }
        }
        #expect(name == "Ada" && status == 404)
    }
}
