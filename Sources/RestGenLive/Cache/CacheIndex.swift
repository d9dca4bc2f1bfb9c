import RestGenRuntime

/// The size, age and last use of each entry, kept apart so that eviction reads no values.
struct CacheIndex {
    struct Row {
        let bytes: Int
        /// Seconds since 1970.
        let written: Int
        var use: Int = 0
        /// The salted hash of what a record is a record of, by which a list can be answered without the server.
        var group: String?

        var json: JSONValue {
            .array([bytes, written, use].map { .number(JSONNumber($0)) } + (group.map { [.string($0)] } ?? []))
        }
    }

    private(set) var rows: [String: Row] = [:]
    private var bytes: Int = 0
    private var lastUse: Int = 0

    /// Takes in a stored row. False if it is damaged; the bounds keep sums from overflowing.
    mutating func restore(_ json: JSONValue, as name: String) -> Bool {
        guard let size = json[0]?.int, let written = json[1]?.int, let use = json[2]?.int,
            (0...Int(Int32.max)).contains(size), (0..<Int.max / 2).contains(use)
        else { return false }
        remove(name)
        rows[name] = Row(bytes: size, written: written, use: use, group: json[3]?.string)
        bytes += size
        lastUse = max(lastUse, use)
        return true
    }

    mutating func add(_ row: Row, as name: String) {
        remove(name)
        rows[name] = row
        bytes += row.bytes
        touch(name)
    }

    mutating func touch(_ name: String) {
        lastUse += 1
        rows[name]?.use = lastUse
    }

    mutating func remove(_ name: String) { bytes -= rows.removeValue(forKey: name)?.bytes ?? 0 }

    /// Removes the least recently used. It frees a tenth more than it must, so that few commits have to sort.
    mutating func evict(toFit limit: Int) -> [String] {
        guard bytes > limit else { return [] }
        var evicted: [String] = []
        for (name, _) in rows.sorted(by: { $0.value.use < $1.value.use }) {
            guard bytes > (rows.count == 1 ? limit : limit - limit / 10) else { break }
            remove(name)
            evicted.append(name)
        }
        return evicted
    }
}
