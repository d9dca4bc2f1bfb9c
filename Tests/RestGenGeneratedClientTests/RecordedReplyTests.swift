import Foundation
import RestGenRuntime
import RestGenStubServer
import RestGenTestSupport
import Testing

/// Generated clients against what real services have sent.
@Suite(.enabled(if: Project.corpus != nil)) struct RecordedReplyTests {
    private func payload(_ path: String) throws -> JSONValue {
        try JSONValue(json: Data(contentsOf: #require(Project.corpus).appendingPathComponent("payloads/" + path)))
    }

    /// Answers the requests of a recording, if their method, path and body are the recorded ones.
    private func replay(_ name: String) throws -> (server: StubServer, github: GitHubClient) {
        let exchanges = try #require(payload("github/\(name).json").array)
        let server = try StubServer { request in
            let match = exchanges.first {
                $0["method"]?.string?.uppercased() == request.method && $0["path"]?.string == request.target
                    && $0["body"] == (request.body.isEmpty ? "" : try? JSONValue(json: request.body))
            }
            guard let match, let status = match["status"]?.int else { return .status(599) }
            let link = match["headers"]?["link"]?.string?
                .replacingOccurrences(of: "https://api.github.com", with: "http://" + (request.header("Host") ?? ""))
            return status == 204
                ? .status(204)
                : .json(match["response"]?.description ?? "", status: status, headers: link.map { ["Link": $0] } ?? [:])
        }
        return (server, GitHubClient(baseURL: server.url, auth: .bearer("t")))
    }

    @Test func readsAllFiveLinkedPagesOfIssues() async throws {
        let (server, github) = try replay("paginate-issues")
        let issues = github.issues(owner: "octokit-fixture-org", repo: "paginate-issues").all(.init(pageSize: 3))
        let all: [GitHubIssue] = try await issues.reduce(into: []) { $0.append($1) }
        #expect(all.map(\.number) == Array((1...13).reversed()))
        #expect(all.first?.user?.login == "octokit-fixture-user-a" && all.first?.reactions?.thumbsUp == 0)
        #expect(server.requests.count == 5)
    }

    @Test func managesLabels() async throws {
        let (server, github) = try replay("labels")
        let labels = github.issueLabels(owner: "octokit-fixture-org", repo: "labels")
        #expect(try await labels.list().map(\.name).prefix(2) == ["bug", "documentation"])
        let made = try await labels.create(.init(name: "test-label", color: "663399"))
        #expect(try await labels.get("test-label") == made)
        let renamed = try await labels.update("test-label", .init(newName: "test-label-updated", color: "BADA55"))
        #expect(renamed.isSame(as: made) && renamed.name == "test-label-updated")
        try await labels.delete(renamed.name)
        #expect(server.requests.count == 5)
    }

    @Test func readsTheValidationFailure() async throws {
        let (server, github) = try replay("errors")
        let error = await #expect(throws: RESTError.self) {
            try await github.issueLabels(owner: "octokit-fixture-org", repo: "errors").create(
                .init(name: "foo", color: "invalid"))
        }
        #expect(error?.status == 422 && error?.fieldErrors == ["color": ["invalid"]])
        #expect(error?.body(as: GitHubProblem.self)?.message == "Validation Failed")
        #expect(server.requests.count == 1)
    }

    @Test func readsARepository() async throws {
        let (server, github) = try replay("get-repository")
        let repository = try await github.repositories(owner: "octokit-fixture-org").get("hello-world")
        #expect(repository.fullName == "octokit-fixture-org/hello-world" && repository.owner.kind == .organization)
        #expect(server.requests.count == 1)
    }

    @Test func roundTripsEveryRecordOfJSONPlaceholder() throws {
        let database = try payload("jsonplaceholder.json")
        func count<Model: RESTModel>(_ type: Model.Type, _ name: String) throws -> Int {
            let original = try #require(database[name])
            let models = try [Model](json: original.jsonData())
            let isSame = try JSONValue(json: models.jsonData()) == original
            let codableAgrees = try JSONDecoder().decode([Model].self, from: JSONEncoder().encode(models)) == models
            #expect(isSame && codableAgrees, "\(name)")
            return models.count
        }
        let counts = try [
            count(PlaceholderUser.self, "users"), count(PlaceholderPost.self, "posts"),
            count(PlaceholderComment.self, "comments"),
            count(PlaceholderAlbum.self, "albums"), count(PlaceholderPhoto.self, "photos"),
            count(PlaceholderTodo.self, "todos"),
        ]
        #expect(counts.reduce(0, +) == 5910)
    }
}
