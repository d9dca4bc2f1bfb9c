/// Tells new events from those that a server sends again on a new connection, in bounded memory.
struct EventHistory {
    /// It remembers at least this many of the latest events, and at most twice as many.
    private static let window: Int = 1 << 16

    /// What a new connection sends as `Last-Event-ID`; nil if the stream cannot go on.
    private(set) var lastID: String?
    private var (recent, older): ([Int], [Int]) = ([], [])
    /// The keys of the first events with and without an id, by which a new start from the top shows.
    private var first: Int?
    private var greetings: Set<Int> = []
    private var forgotten: Int = 0
    /// The events since the last one with an id of its own, which a server may send again after that id.
    private var tail: [Int] = []

    /// The last id on this connection, and how many events have come under it.
    private var run: (id: String?, length: Int) = (nil, 0)
    /// Nil once this connection has brought something new.
    private var replay: (known: Set<Int>, tail: ArraySlice<Int>, toSkip: Int)?

    init(after id: String?) { lastID = id }

    mutating func reconnect() {
        run = (nil, 0)
        replay = (Set(older + recent), tail[...], 0)
    }

    /// Notes an event, and says whether it is new.
    mutating func admit(id: String?, text: UnsafeRawBufferPointer) -> Bool {
        if let id, id != run.id { run = (id, 0) }
        run.length += 1
        // Until the first id, only a few events can be greetings that come again.
        if run.id == nil, lastID == nil, replay == nil, run.length > 64 { return true }
        var hasher = Hasher()
        hasher.combine(bytes: text)
        let hash = hasher.finalize()
        guard let runID = run.id, !runID.isEmpty else {
            if id != nil { lastID = nil }
            return admitUnnumbered(hash)
        }
        // Ids can repeat or start anew, so an event is the same only if its data is too.
        let key = runID.hashValue &+ run.length &+ hash
        if var known = replay.take() {
            if key == first { known.toSkip = forgotten }
            known.toSkip -= 1
            if known.toSkip >= 0 || known.known.contains(key) {
                replay = known
                return false
            }
        }
        if id != nil {
            tail.removeAll(keepingCapacity: true)
        } else if tail.count < Self.window {
            tail.append(hash)
        }
        if recent.count == Self.window { (forgotten, older, recent) = (forgotten + older.count, recent, []) }
        recent.append(key)
        (first, lastID) = (first ?? key, runID)
        return true
    }

    /// An event before the first id of its connection is known only by its text.
    private mutating func admitUnnumbered(_ key: Int) -> Bool {
        if replay?.tail.first == key {
            replay?.tail.removeFirst()
            return false
        }
        if replay != nil, greetings.contains(key) { return false }
        if first == nil, greetings.count < 64 { greetings.insert(key) }
        if lastID != nil, tail.count < Self.window { tail.append(key) }
        return true
    }
}
