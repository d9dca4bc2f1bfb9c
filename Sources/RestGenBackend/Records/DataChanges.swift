import RestGenRuntime
import RestGenWire

/// How the stored records differ from an object of collections, found by comparing the two.
package struct DataChanges {
    package struct Change: Sendable {
        /// The first value that it happened to.
        package let place: [JSONPath.Step]
        /// Words that follow the place. They quote no string, which may be a secret.
        package let message: String
        package var count: Int = 1
    }

    private(set) var all: [Change] = []
    /// Indexes into `all`, by a change's keys and cause.
    private var indexes: [[String]: Int] = [:]
    /// The place of the record that each singleton's collection holds.
    private var singletons: [String: [JSONPath.Step]] = [:]

    /// Notes records that a store which was filled before has not taken.
    mutating func skip(_ entries: [BulkLoader.Entry]) {
        for entry in entries { add("is not loaded, since the database is not new; a reset loads it", at: entry.place) }
    }

    mutating func compare(_ entry: BulkLoader.Entry, in scope: Scope, with record: JSONValue) {
        let table = entry.table
        if table.key == nil, let earlier = singletons.updateValue(entry.place, forKey: table.collection(in: scope)) {
            add("is dropped, since \(table.name) has one record and a later one replaces it", at: earlier)
        }
        // Records nest too deep for recursion on a small stack.
        var open: [(path: [JSONPath.Step], given: JSONValue, kept: JSONValue?)] = [([], entry.json, record)]
        while let (path, given, kept) = open.popLast() {
            guard let kept else {
                let isPlaceholder = table.scopeNames.contains { path == [.key($0)] }
                if !isPlaceholder { add("is dropped, since " + cause(at: path, in: table), at: entry.place + path) }
                continue
            }
            if let members = given.object, kept.object != nil {
                open += members.reversed().map { (path + [.key($0.key)], $0.value, kept[$0.key]) }
            } else if let items = given.array, let others = kept.array {
                open += items.indices.reversed().map {
                    (path + [.index($0)], items[$0], $0 < others.count ? others[$0] : nil)
                }
            } else if given.kind != kept.kind {
                add("is \(given.kind.phrase), and is served as \(kept.kind.phrase)", at: entry.place + path)
            } else if let old = given.number?.text, let new = kept.number?.text, old != new {
                add("is \(old), and is served as \(new)", kind: "number", at: entry.place + path)
            } else if given != kept {
                add("is served in its type's usual spelling, not as it is written", at: entry.place + path)
            }
        }
    }

    private func cause(at path: [JSONPath.Step], in table: Table) -> String {
        if table.object.fields.contains(where: { !$0.isOnModel && $0.path.steps.starts(with: path) }) {
            return "it is write-only"
        }
        let name = JSONPath(steps: path).description.foldedName
        let near = table.fields.first { $0.path.description.foldedName == name || $0.name.foldedName == name }
        return "no field of the model reads it" + (near.map { "; did you mean '\($0.path)'?" } ?? "")
    }

    private mutating func add(_ message: String, kind: String? = nil, at place: [JSONPath.Step]) {
        let identity = place.compactMap { if case .key(let key) = $0 { key } else { nil } } + [kind ?? message]
        if let index = indexes[identity] {
            all[index].count += 1
            return
        }
        indexes[identity] = all.count
        all.append(Change(place: place, message: message))
    }
}
