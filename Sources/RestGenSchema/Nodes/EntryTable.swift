/// The few entries of one map, for a reader that asks for many ASCII keys, most of them absent.
///
/// It is quicker to make and to search than a dictionary, since it hashes nothing.
package struct EntryTable {
    /// No key is repeated.
    package private(set) var entries: [Node.Entry]
    /// One bit for the length of each key.
    private var lengths: Int = 0

    package init(_ entries: [Node.Entry] = []) {
        self.entries = entries
        let count = entries.count
        if count > 0 { lengths = Self.lengths(of: entries, count: count) }
    }

    package func has(_ key: String) -> Bool { position(of: key) != nil }

    package subscript(key: String) -> Node? {
        guard let position = position(of: key) else { return nil }
        return entries[position].value
    }

    package func entry(_ key: String) -> Node.Entry? {
        guard let position = position(of: key) else { return nil }
        return entries[position]
    }

    /// Adds an entry, or replaces the one with its key.
    mutating func set(_ entry: Node.Entry) {
        if let position = position(of: entry.key) { entries[position] = entry } else { append(entry) }
    }

    /// Adds the entries of `other` whose keys are new.
    package mutating func fill(from other: EntryTable) {
        guard lengths != 0 else {
            self = other
            return
        }
        var index = other.entries.count
        while index > 0 {
            index -= 1
            let entry = other.entries[index]
            if !has(entry.key) { append(entry) }
        }
    }

    private mutating func append(_ entry: Node.Entry) {
        entries.append(entry)
        lengths |= 1 &<< entry.key.utf8.count
    }

    private func position(of key: String) -> Int? {
        guard lengths & (1 &<< key.utf8.count) != 0 else { return nil }
        return Node.Entry.position(of: key, in: entries, count: entries.count)
    }

    private static func lengths(of entries: UnsafePointer<Node.Entry>, count: Int) -> Int {
        var (index, lengths) = (0, 0)
        while index < count {
            lengths |= 1 &<< entries[index].key.utf8.count
            index += 1
        }
        return lengths
    }
}
