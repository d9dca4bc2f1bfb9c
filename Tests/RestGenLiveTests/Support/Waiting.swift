import Testing

/// Lets other tasks run until a condition holds. The deadline only serves to name the line that would hang.
@MainActor func until(at place: SourceLocation = #_sourceLocation, _ condition: () throws -> Bool) async throws {
    let deadline = ContinuousClock.now + .seconds(240)
    while try !condition() {
        try #require(ContinuousClock.now < deadline, "this never came true", sourceLocation: place)
        await Task.yield()
    }
}
