import RestGenRuntime

/// Answers queries about one resource's stored records from memory.
///
/// Each record has a serial, which rises in the order in which the records were first put.
final class TableIndex {
    /// How many answers are kept up to date, and from what length one is worth that.
    private static let listLimit: Int = 16
    private static let shortList: Int = 128
    /// Beyond so many changes at once, it is cheaper to work out the postings and lists again.
    private static let batchLimit: Int = 256
    /// At least so many deleted records keep their serials, for the cursors that name them.
    private static let departureLimit: Int = 10_000

    private let table: Table
    private var entries: [Int: IndexEntry] = [:]
    private var serials: [RecordAddress: Int] = [:]
    private var lastSerial: Int = 0
    private var departed: (recent: [RecordAddress: Int], older: [RecordAddress: Int]) = ([:], [:])
    /// For each column that has been searched, the rising serials of the records with each value.
    private var postings: [IndexQuery.Column: [JSONValue?: [Int]]] = [:]
    /// The most recently used is the last.
    private var lists: [(query: IndexQuery, serials: [Int])] = []

    init(_ table: Table) { self.table = table }

    subscript(serial: Int) -> IndexEntry? { entries[serial] }

    /// Also that of a record that was deleted a short while ago.
    func serial(of address: RecordAddress) -> Int? {
        serials[address] ?? departed.recent[address] ?? departed.older[address]
    }

    /// The serials of the records that a query asks for.
    func list(_ query: IndexQuery) -> [Int] {
        if query.order.isEmpty, query.conditions.isEmpty, query.filters.count == 1, query.filters[0].values.count == 1 {
            return passing(query.filters[0])
        }
        if let position = lists.lastIndex(where: { $0.query == query }) {
            lists.append(lists.remove(at: position))
            return lists[lists.count - 1].serials
        }
        var found = passing(query.filters)
        if !query.conditions.isEmpty { found.removeAll { entries[$0]?.passes(query) != true } }
        found = sorted(found, by: query)
        if found.count > Self.shortList {
            if lists.count == Self.listLimit { lists.removeFirst() }
            lists.append((query, found))
        }
        return found
    }

    /// How many records of a query's list come before one with these sort values and this serial.
    func rank(of values: [JSONValue?], _ serial: Int, in list: [Int], by query: IndexQuery) -> Int {
        list.prefixCount { other in
            entries[other].flatMap { query.precedes($0.sortValues(in: query), values) } ?? (other < serial)
        }
    }

    /// Follows changes to the resource's collections that the store has made.
    func apply(_ changes: [RESTRecordChange]) {
        var clearings: [String: Int] = [:]
        for case (let position, .removeAll(let collection)) in changes.enumerated() { clearings[collection] = position }
        if changes.count > Self.batchLimit || !clearings.isEmpty { (postings, lists) = ([:], []) }
        if !clearings.isEmpty {
            entries = entries.filter { clearings[$0.value.address.collection] == nil }
            serials = serials.filter { clearings[$0.key.collection] == nil }
            departed = ([:], [:])
        }
        for (position, change) in changes.enumerated() where position > clearings[change.collection] ?? -1 {
            switch change {
            case .put(let record, let key, let collection):
                put(record, at: RecordAddress(collection: collection, key: key))
            case .remove(let key, let collection): remove(at: RecordAddress(collection: collection, key: key))
            case .removeAll: break
            }
        }
    }

    func put(_ record: JSONValue, at address: RecordAddress) {
        let entry = IndexEntry(address: address, values: table.indexed.values(of: record))
        if let serial = serials[address] {
            if entries[serial]?.values != entry.values { replace(serial, by: entry) }
        } else {
            lastSerial += 1
            serials[address] = lastSerial
            replace(lastSerial, by: entry)
        }
    }

    private func remove(at address: RecordAddress) {
        guard let serial = serials.removeValue(forKey: address) else { return }
        replace(serial, by: nil)
        if departed.recent.count == Self.departureLimit { departed = ([:], departed.recent) }
        departed.recent[address] = serial
    }

    private func replace(_ serial: Int, by new: IndexEntry?) {
        let old = entries[serial]
        for column in Array(postings.keys) {
            let (before, after) = (old?.terms(in: column) ?? [], new?.terms(in: column) ?? [])
            guard before != after else { continue }
            for term in before {
                postings[column]?[term]?.removeSorted(serial)
                if postings[column]?[term]?.isEmpty == true { postings[column]?[term] = nil }
            }
            for term in after { postings[column]?[term, default: []].insertSorted(serial) }
        }
        for position in lists.indices {
            let query = lists[position].query
            let (before, after) = (place(of: old, in: query), place(of: new, in: query))
            guard before != after else { continue }
            if let before {
                let rank = rank(of: before, serial, in: lists[position].serials, by: query)
                // Values that are equal may still sort apart, as two spellings of "é" do.
                let found =
                    lists[position].serials[rank...].firstIndex(of: serial)
                    ?? lists[position].serials.firstIndex(of: serial)
                if let found { lists[position].serials.remove(at: found) }
            }
            if let after {
                let rank = rank(of: after, serial, in: lists[position].serials, by: query)
                lists[position].serials.insert(serial, at: rank)
            }
        }
        entries[serial] = new
    }

    /// The sort values of a record that is in the query's list.
    private func place(of entry: IndexEntry?, in query: IndexQuery) -> [JSONValue?]? {
        entry.flatMap { $0.passes(query) ? $0.sortValues(in: query) : nil }
    }

    private func passing(_ filters: [IndexQuery.Filter]) -> [Int] {
        let found = filters.map(passing).sorted { $0.count < $1.count }
        guard let shortest = found.first else { return entries.keys.sorted() }
        return found.dropFirst().reduce(shortest) { kept, other in kept.filter(other.containsSorted) }
    }

    private func passing(_ filter: IndexQuery.Filter) -> [Int] {
        if postings[filter.column] == nil {
            var posting: [JSONValue?: [Int]] = [:]
            for serial in entries.keys.sorted() {
                for term in entries[serial]?.terms(in: filter.column) ?? [] {
                    posting[term, default: []].append(serial)
                }
            }
            postings[filter.column] = posting
        }
        let found = filter.values.compactMap { postings[filter.column]?[$0] }
        return found.count == 1 ? found[0] : Set(found.joined()).sorted()
    }

    private func sorted(_ serials: [Int], by query: IndexQuery) -> [Int] {
        guard !query.order.isEmpty else { return serials }
        let keyed = serials.compactMap { serial in entries[serial].map { (serial, $0.sortValues(in: query)) } }
        return keyed.sorted { query.precedes($0.1, $1.1) ?? ($0.0 < $1.0) }.map(\.0)
    }
}

extension [Int] {
    /// The length of the run at the start that passes a test, where nothing after the run does.
    fileprivate func prefixCount(_ isBefore: (Int) -> Bool) -> Int {
        var (low, high) = (0, count)
        while low < high {
            let middle = (low + high) / 2
            if isBefore(self[middle]) { low = middle + 1 } else { high = middle }
        }
        return low
    }

    fileprivate func containsSorted(_ number: Int) -> Bool { self[prefixCount { $0 < number }...].first == number }

    fileprivate mutating func insertSorted(_ number: Int) { insert(number, at: prefixCount { $0 < number }) }

    fileprivate mutating func removeSorted(_ number: Int) {
        if containsSorted(number) { remove(at: prefixCount { $0 < number }) }
    }
}
