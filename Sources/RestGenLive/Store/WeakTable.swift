/// Objects by key, which it does not keep alive.
struct WeakTable<Key: Hashable, Object: AnyObject> {
    private struct Entry { weak var object: Object? }

    private var entries: [Key: Entry] = [:]
    private var sweepAt: Int = 64

    var all: [Object] { entries.values.compactMap(\.object) }

    subscript(key: Key) -> Object? {
        get { entries[key]?.object }
        set {
            entries[key] = newValue.map { Entry(object: $0) }
            // Sweeping each time the table doubles costs a constant amount for each entry.
            guard entries.count > sweepAt else { return }
            entries = entries.filter { $0.value.object != nil }
            sweepAt = max(64, entries.count * 2)
        }
    }
}
