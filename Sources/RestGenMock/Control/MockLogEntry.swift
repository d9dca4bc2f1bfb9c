import Foundation

/// One request that the mock has dealt with.
public struct MockLogEntry: Sendable, Identifiable {
    /// Counts from 1 and never repeats, even after a reset.
    public let id: Int
    /// The body is cut off at 64 KiB.
    public let request: MockRequest
    /// The route that matched, such as `Post.get`.
    public let route: String?
    /// Nil after a timeout or a dropped connection.
    public let status: Int?
    /// When it came, by the mock's clock.
    public let date: Date
    /// How long the answer took, with its latency.
    public let duration: Duration
}
