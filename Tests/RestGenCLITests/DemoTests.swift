import Testing

struct DemoTests {
    @Test func theDemoRunsItsGeneratedClientAgainstTheMock() async throws {
        let outcome = try await Sandbox([:]).run("BlogDemo")
        #expect(outcome.status == 0, "\(outcome.errors)")
        #expect(outcome.output.matches(of: /<-- (\d+)/).map(\.1) == ["201", "200", "422", "200", "503", "204"])
        #expect(outcome.output.contains("Listed 21 posts"))
    }
}
