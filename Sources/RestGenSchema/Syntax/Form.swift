/// A map whose keys have been checked against a vocabulary.
struct Form {
    private var entries: EntryTable = EntryTable()
    let location: SourceLocation
    /// Whether a fault has been reported that may be why a key seems to be missing.
    private(set) var isFaulty = false

    init(at location: SourceLocation) { self.location = location }

    /// The long form of a value that was written as its main key alone.
    init(_ key: String, _ value: Node) {
        location = value.location
        isFaulty = value.isInvalid
        entries = EntryTable([Node.Entry(key: key, location: value.location, value: value)])
    }

    /// Null is an empty form. A misspelt key is reported, and then read as the key that was meant.
    init(_ node: Node, _ vocabulary: Vocabulary, reporter: Reporter) {
        location = node.location
        guard let written = node.entries else {
            if !node.isNull { reporter.expected("a map for \(vocabulary.phrase)", found: node) }
            isFaulty = !node.isNull
            return
        }
        let known = vocabulary.keySet
        let count = written.count
        var index = 0
        while index < count, known.contains(written[index].key), !written[index].value.isInvalid { index += 1 }
        if index == count {
            entries = EntryTable(written)
            return
        }
        for var entry in written {
            if entry.value.isInvalid { isFaulty = true }
            if known.contains(entry.key) {
                entries.set(entry)
            } else if !entry.key.hasPrefix("x-"), entry.key != "$schema" || vocabulary != .document {
                let keys = vocabulary.keys
                var advice = reporter.advice(for: entry.key, among: keys)
                if advice.isEmpty, let hint = vocabulary.hint(for: entry.key, in: node) { advice = "; " + hint }
                reporter.error("unknown key \(entry.key.quoted) in \(vocabulary.phrase)\(advice)", at: entry.location)
                if let meant = reporter.nearest(to: entry.key, among: keys), !entries.has(meant) {
                    entry.key = meant
                    entries.set(entry)
                } else {
                    isFaulty = true
                }
            }
        }
    }

    /// The value of `key`, unless it is absent, null or faulty.
    subscript(key: String) -> Node? {
        guard let value = entries[key], !value.isNull, !value.isInvalid else { return nil }
        return value
    }

    /// The entry of `key`, even if its value is null.
    func entry(_ key: String) -> Node.Entry? { entries.entry(key) }

    var count: Int { entries.entries.count }

    func has(_ key: String) -> Bool { entries.has(key) }
}
