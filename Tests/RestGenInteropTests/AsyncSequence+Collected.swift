extension AsyncSequence {
    func collected() async throws -> [Element] {
        try await reduce(into: []) { $0.append($1) }
    }
}
