/// The latest requests, in a ring.
struct RequestLog {
    private static let limit: Int = 1000

    private var ring: [MockLogEntry] = []
    /// Where the oldest entry is, once the ring is full.
    private var oldest: Int = 0

    /// The oldest first.
    var entries: [MockLogEntry] { Array(ring[oldest...]) + ring[..<oldest] }

    mutating func append(_ entry: MockLogEntry) {
        guard ring.count == Self.limit else { return ring.append(entry) }
        ring[oldest] = entry
        oldest = (oldest + 1) % Self.limit
    }
}
