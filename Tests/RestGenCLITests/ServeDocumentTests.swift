import Foundation
import RestGenTestSupport
import Testing

@Suite(.enabled(if: Project.corpus != nil)) struct ServeDocumentTests {
    @Test func thePetstoreRemembersAPet() async throws {
        let document = try #require(Project.corpus).appendingPathComponent("openapi/petstore-expanded.yaml")
        let server = try RunningServer([document.path], in: Sandbox([:]))
        let created = try await server.curl("POST", "/v2/pets", #"{"name":"Rex","tag":"dog"}"#)
        #expect(created == RunningServer.Reply(200, #"{"name":"Rex","tag":"dog","id":1}"#))
        #expect(try await server.curl("GET", "/v2/pets/1") == created)
        #expect(try await server.column("name", of: "/v2/pets", as: String.self) == ["Rex"])
        #expect(try await server.curl("DELETE", "/v2/pets/1").status == 204)
        #expect(try await server.curl("GET", "/v2/pets/1").status == 404)
    }
}
