import Foundation
import RestGenTestSupport
import Testing

/// Runs the program of Interop/jsonapi against the mock, and against the real app where there is one.
@Suite(.serialized) struct JSONAPITests {
    @Test func throughASchema() async throws {
        try await run("written.swift", documentAt: Project.root.appending(path: "Interop/jsonapi/press.yaml"))
    }

    @Test(.enabled(if: Servers.jsonAPI != nil, "run 'make interop'"))
    func throughTheAppsOwnDocument() async throws {
        try await run("imported.swift", documentAt: try #require(Servers.jsonAPI).appending(path: "openapi.json"))
    }

    private func run(_ ownParts: String, documentAt url: URL) async throws {
        let paths = [
            "Interop/jsonapi/main.swift", "Interop/jsonapi/" + ownParts, "Tests/Scenarios/support/Checks.swift",
        ]
        let sources = try paths.map { path in
            let file = Project.root.appending(path: path)
            return (name: file.lastPathComponent, text: try String(contentsOf: file, encoding: .utf8))
        }
        let program = try await SwiftCompiler.built(
            sources, documentAt: url,
            modules: ["Backend", "HTTPServer", "Live", "Mock", "Store", "Wire"].map { "RestGen" + $0 })
        for arguments in [[]] + (Servers.jsonAPI.map { [[$0.absoluteString]] } ?? []) {
            let outcome = try await program.run(arguments)
            #expect(outcome.status == 0, "against \(arguments.first ?? "the mock"): \(outcome.output)")
        }
    }
}
