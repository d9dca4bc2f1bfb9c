import RestGenRuntime

/// Where a store keeps values between runs.
protocol LiveArchive: Sendable {
    /// Nil for a miss. It sees every earlier write.
    func read(_ key: String) async -> JSONValue?
    /// Returns at once, and keeps the order of writes. Nil removes the entry.
    func write(_ value: JSONValue?, for key: String)
    /// Nothing that was written before it lands after it.
    func clear() async throws
}
