import Foundation
import Testing

@testable import RestGenMock

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

struct ListeningTests {
    private func status(of url: URL) async throws -> Int? {
        (try await URLSession.shared.data(from: url).1 as? HTTPURLResponse)?.statusCode
    }

    /// A process that another test is just starting holds a copy of every socket for a moment.
    private func listenAgain(_ mock: MockServer, port: Int) async throws -> URL {
        for _ in 1...50 {
            if let url = try? await mock.listen(port: port) { return url }
            try await Task.sleep(for: .milliseconds(20))
        }
        return try await mock.listen(port: port)
    }

    @Test func stopFreesThePortAndKeepsTheRecords() async throws {
        let mock = try Site.makeMock()
        let url = try await mock.listen()
        #expect(try await status(of: url.appending(path: "notes/3")) == 200)
        let port = try #require(url.port)
        await #expect(throws: (any Error).self) { try await mock.listen(port: port) }
        mock.stop()
        #expect(try await listenAgain(mock, port: port) == url)
        #expect(try mock.records(of: "Note").count == 3)
    }

    @Test func releasingTheMockFreesItsPort() async throws {
        var first: MockServer? = try Site.makeMock()
        let port = try #require(try await first?.listen().port)
        first = nil
        #expect(try await listenAgain(Site.makeMock(), port: port).port == port)
    }
}
