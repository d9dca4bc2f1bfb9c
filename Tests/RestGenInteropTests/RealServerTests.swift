import Foundation
import RestGenTestSupport
import Testing

/// Each scenario needs its server to itself.
@Suite(.serialized) struct RealServerTests {
    @Test(.enabled(if: Servers.rails != nil, "run 'make interop'"))
    func rails() async throws {
        let url = try #require(Servers.rails)
        try await RailsScenario(rails: RailsClient(baseURL: url)).run()
    }

    @Test(.enabled(if: Servers.rails != nil, "run 'make interop'"), .timeLimit(.minutes(5)))
    @MainActor func liveRails() async throws {
        let url = try #require(Servers.rails)
        try await RailsLiveScenario { RailsClient(baseURL: url) }.run()
    }

    @Test(.enabled(if: Servers.django != nil, "run 'make interop'"))
    func django() async throws {
        let url = try #require(Servers.django)
        try await DjangoScenario(django: DjangoClient(baseURL: url)).run()
    }

    @Test(.enabled(if: Servers.rails != nil, "run 'make interop'"))
    func railsThroughASparseSchema() async throws {
        try await SparseRailsScenario(server: try #require(Servers.rails)).run()
    }

    @Test(.enabled(if: Servers.django != nil, "run 'make interop'"))
    func djangoThroughSparseSchemas() async throws {
        try await SparseDjangoScenario(server: try #require(Servers.django)).run()
    }

    @Test(.enabled(if: Servers.django != nil, "run 'make interop'"))
    func djangoThroughItsOwnOpenAPIExport() async throws {
        try await ExportScenario(server: try #require(Servers.django)).run()
    }

    @Test(.enabled(if: Servers.rails != nil, "run 'make interop'"))
    func railsInXML() async throws {
        let url = try #require(Servers.rails)
        try await RailsXMLScenario(rails: RailsXMLClient(baseURL: url)).run()
    }

    @Test(.enabled(if: Servers.django != nil, "run 'make interop'"))
    func djangoInXML() async throws {
        let url = try #require(Servers.django)
        try await DjangoXMLScenario(django: DjangoXMLClient(baseURL: url)).run()
    }

    @Test(.enabled(if: Servers.laravel != nil, "run 'make interop'"))
    func laravel() async throws {
        let url = try #require(Servers.laravel)
        try await LaravelScenario(laravel: LaravelClient(baseURL: url), measuresCovers: true).run()
    }

    @Test(.enabled(if: Servers.fastAPI != nil, "run 'make interop'"))
    func fastAPI() async throws {
        let url = try #require(Servers.fastAPI)
        try await FastAPIScenario(shop: FastAPIClient(baseURL: url, auth: .bearer("token-of-ada"))).run()
    }

    @Test(.enabled(if: Servers.fastAPI != nil, "run 'make interop'"))
    func fastAPIAndItsMockThroughItsOwnDocument() async throws {
        let url = try #require(Servers.fastAPI)
        let sources = try ["Interop/fastapi/main.swift", "Tests/Scenarios/support/Checks.swift"].map { path in
            let file = Project.root.appending(path: path)
            return (name: file.lastPathComponent, text: try String(contentsOf: file, encoding: .utf8))
        }
        let program = try await SwiftCompiler.built(
            sources, documentAt: url.appending(path: "openapi.json"),
            modules: ["Backend", "HTTPServer", "Live", "Mock", "Store", "Wire"].map { "RestGen" + $0 })
        for arguments in [[url.absoluteString], []] {
            let outcome = try await program.run(arguments)
            #expect(outcome.status == 0, "against \(arguments.first ?? "the mock"): \(outcome.output)")
        }
    }
}
