import RestGenRuntime

/// The replies to lists, while the store stays at the revision from which they were written.
///
/// It stands in for the action alone. Latency, failures, credentials, controllers and the log have their turn as ever.
struct ReplyCache {
    /// With the store, all that a reply depends on.
    struct Key: Hashable {
        /// It stands for its catalog too.
        let route: PreparedRoute
        let target: ExactText
        let origin: ExactText
        let ignoresUnknownParameters: Bool
    }

    private static let byteLimit: Int = 2 << 20

    private var replies: [Key: RESTResponse] = [:]
    private var revision: Int?
    private var bytes: Int = 0
    /// The hashes of recent keys. Most pages are asked for once, and keeping those would only push the others out.
    private var seen: [Int] = Array(repeating: 0, count: 256)

    func reply(for key: Key, at revision: Int) -> RESTResponse? { revision == self.revision ? replies[key] : nil }

    /// Passes over a key that is new. `revision` must have been read before the records were.
    mutating func keep(_ reply: RESTResponse, for key: Key, at revision: Int) {
        let hash = key.hashValue
        let place = hash & (seen.count - 1)
        defer { seen[place] = hash }
        guard seen[place] == hash else { return }
        // The headers may repeat the URL in four links.
        let size = reply.body.count + 5 * (key.target.text.utf8.count + key.origin.text.utf8.count) + 512
        guard size <= Self.byteLimit else { return }
        if revision != self.revision || bytes + size > Self.byteLimit { (replies, bytes) = ([:], 0) }
        (replies[key], self.revision, bytes) = (reply, revision, bytes + size)
    }
}
