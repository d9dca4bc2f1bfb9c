import Foundation
import RestGenMock
import RestGenTestSupport
import Testing

/// The client over URLSession against the mock's own listener.
@Suite struct LoopbackTests {
    @Test(arguments: ["basic", "bearer"]) func aChallengeComesBackWithItsBody(scheme: String) async throws {
        let mock = try MockServer(yaml: "{api: {auth: \(scheme)}, routes: {ping: GET /ping}}")
        mock.credentials = .any
        let client = RESTClient(baseURL: try await mock.listen(port: 0))
        let error = await #expect(throws: RESTError.self) {
            try await client.send(RESTEndpoint().get("/ping").timeout(60))
        }
        #expect(error?.status == 401 && error?.response?.json["error"] == "the route needs credentials")
        #expect(mock.requests.count == 1)
    }

    @Test func everyCancelledCallEndsExactlyOnce() async throws {
        let mock = try MockServer.desk()
        mock.latency = .zero ... .milliseconds(2)
        let desk = DeskClient(baseURL: try await mock.listen(port: 0))
        var random = SeededGenerator(seed: 7)
        var ended = 0
        for _ in 0..<500 {
            let call = Task { try await desk.version() }
            try await Task.sleep(for: .microseconds(Int.random(in: 0...2000, using: &random)))
            call.cancel()
            switch await call.result {
            case .success(let version): ended += version.major == 3 ? 1 : 0
            case .failure(let error): ended += error is CancellationError ? 1 : 0
            }
        }
        #expect(ended == 500)
        #expect(try await desk.version().major == 3 && !mock.requests.isEmpty)
    }
}
