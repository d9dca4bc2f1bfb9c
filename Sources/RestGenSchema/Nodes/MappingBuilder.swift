/// Collects a mapping's entries, refusing repeated keys and applying `<<`.
struct MappingBuilder {
    private static let scanLimit: Int = 16

    private var entries: [Node.Entry] = []
    /// Nil while a scan of `entries` is quicker than hashing.
    private var positions: [String: Int]?
    private var merge: (position: Int, entries: [Node.Entry])?

    mutating func add(_ entry: Node.Entry, reporter: Reporter) {
        let count = entries.count
        if count == Self.scanLimit, positions == nil {
            positions = Dictionary(zip(entries.map { $0.key }, 0...)) { first, _ in first }
        }
        let known =
            count < Self.scanLimit
            ? Node.Entry.position(of: entry.key, in: entries, count: count) : positions?[entry.key]
        if let first = known {
            let line = entries[first].location.line
            reporter.error("repeated key \(entry.key.quoted); it is first given on line \(line)", at: entry.location)
            return
        }
        positions?[entry.key] = count
        entries.append(entry)
    }

    mutating func merge(_ entry: Node.Entry, reporter: Reporter) {
        guard merge == nil else {
            reporter.error("repeated key '<<'; merge several maps with '<<: [*a, *b]'", at: entry.location)
            return
        }
        var merged: [Node.Entry] = []
        for source in entry.value.items ?? [entry.value] where !source.isInvalid {
            if let entries = source.entries {
                merged += entries
            } else {
                reporter.error("'<<' takes a map or a list of maps, found \(source.summary)", at: entry.location)
            }
        }
        merge = (entries.count, merged)
    }

    /// Merged entries stand where `<<` did. The mapping's own keys beat them, and an earlier one beats a later.
    func finish() -> [Node.Entry] {
        guard let merge else { return entries }
        var seen = Set(entries.map { $0.key })
        var result = entries
        result.insert(contentsOf: merge.entries.filter { seen.insert($0.key).inserted }, at: merge.position)
        return result
    }
}
