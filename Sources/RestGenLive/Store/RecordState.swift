import RestGenRuntime

/// What tells one record of a resource from another.
struct RecordID: Hashable {
    let scope: [String]
    let key: String
}

/// The last that the server has said of a record, and when.
struct RecordState<Value> {
    var value: Value?
    /// A read counts from its start, and a write from its end: no reply that began earlier can be trusted over it.
    var stamp: Moment = .never
    /// The start of the latest write whose reply has been taken.
    var writeStarted: Moment = .never
    var writeEnded: Moment = .never
    var isDeleted: Bool = false
    /// The last copy that came inside another reply. It has been laid over `value`, and must be over any older reply.
    var copy: (started: Moment, json: JSONValue)?
    /// Whether the value comes from embedded copies alone, so that it may lack fields.
    var isPartial: Bool = false

    func isNewer(than other: RecordState) -> Bool {
        (stamp, copy?.started ?? .never, value == nil ? 0 : 1) > (
            other.stamp, other.copy?.started ?? .never, other.value == nil ? 0 : 1
        )
    }
}

/// The states of the records that were last written or read, so that a slow reply cannot bring back what they were before,
/// even if nothing holds them.
struct RecentStates<Value> {
    private static var limit: Int { 1024 }

    private var newer: [RecordID: RecordState<Value>] = [:]
    private var older: [RecordID: RecordState<Value>] = [:]

    /// The latest stamp of those that have been pushed out.
    private(set) var horizon: Moment = .never

    subscript(id: RecordID) -> RecordState<Value>? { newer[id] ?? older[id] }

    mutating func note(_ state: RecordState<Value>, of id: RecordID) {
        if newer.count >= Self.limit {
            horizon = older.values.reduce(horizon) { max($0, $1.stamp) }
            (older, newer) = (newer, [:])
        }
        newer[id] = state
    }

    /// Oldest first.
    func since(_ moment: Moment) -> [(key: RecordID, value: RecordState<Value>)] {
        older.merging(newer) { $1 }.filter { $0.value.stamp > moment }.sorted { $0.value.stamp < $1.value.stamp }
    }
}
