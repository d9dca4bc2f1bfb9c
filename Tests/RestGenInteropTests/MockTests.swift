import RestGenMock
import Testing

/// The scenarios that the real servers pass, against the mock of each schema.
struct MockTests {
    @Test(arguments: [false, true]) func rails(overHTTP: Bool) async throws {
        let mock = try MockServer(RailsFixtures.blueprint)
        let client =
            overHTTP ? RailsClient(baseURL: try await mock.listen(port: 0)) : RailsClient(transport: mock.transport)
        try await RailsScenario(rails: client).run()
        #expect(mock.requests.count > 30)
    }

    @Test(.timeLimit(.minutes(5))) @MainActor func liveRails() async throws {
        let mock = try MockServer(RailsFixtures.blueprint)
        try await RailsLiveScenario { RailsClient(transport: mock.transport) }.run()
    }

    @Test(arguments: [false, true]) func django(overHTTP: Bool) async throws {
        let mock = try MockServer(DjangoFixtures.blueprint)
        let client =
            overHTTP ? DjangoClient(baseURL: try await mock.listen(port: 0)) : DjangoClient(transport: mock.transport)
        try await DjangoScenario(django: client).run()
        #expect(mock.requests.count > 30)
    }

    @Test func railsInXML() async throws {
        let mock = try MockServer(RailsXMLFixtures.blueprint)
        try await RailsXMLScenario(rails: RailsXMLClient(baseURL: try await mock.listen(port: 0))).run()
        #expect(mock.requests.allSatisfy { $0.request.path.hasSuffix(".xml") })
    }

    @Test func djangoInXML() async throws {
        let mock = try MockServer(DjangoXMLFixtures.blueprint)
        try await DjangoXMLScenario(django: DjangoXMLClient(transport: mock.transport)).run()
    }

    @Test func laravel() async throws {
        let mock = try MockServer(LaravelFixtures.blueprint)
        try await LaravelScenario(laravel: LaravelClient(transport: mock.transport), measuresCovers: false).run()
        #expect(mock.requests.contains { $0.request.target == "/posts?is_draft=0" })
    }

    @Test func fastAPI() async throws {
        let mock = try MockServer(FastAPIFixtures.blueprint)
        try await FastAPIScenario(shop: FastAPIClient(auth: .bearer("any"), transport: mock.transport)).run()
    }
}
