import RestGenRuntime

/// A record that other values embed or include. They keep it alive, and it keeps nothing, so no cycle can leak.
@MainActor
final class SharedRecord<Model: RESTRecord> {
    let key: any RESTValue
    var state: RecordState<Model>
    /// The value with its pending edits.
    var shown: Model?
    /// What has shown it since it last changed.
    var holders: WeakTable<ObjectIdentifier, LiveSource> = WeakTable()

    init(key: any RESTValue, state: RecordState<Model>) { (self.key, self.state, shown) = (key, state, state.value) }
}

/// The members of one record's relation, as a reply has included them.
struct IncludedRelation {
    let keys: [any RESTValue]
    let started: Moment
    /// Their shared records.
    let kept: [AnyObject]
}

/// A list that a reply to its parent can fill.
@MainActor
protocol IncludedList {
    func start(with included: IncludedRelation)
}

extension LiveList: IncludedList {}

/// Keeps what the latest replies have brought along, until the objects that will show it have been made.
struct Arrivals {
    struct Generation {
        var records: [ObjectIdentifier: AnyObject] = [:]
        var relations: [RecordAddress: [String: IncludedRelation]] = [:]
    }

    var newer: Generation = Generation()
    private var older: Generation = Generation()

    /// Makes room for the next reply.
    mutating func age() {
        if newer.records.count + newer.relations.count > 4096 { (older, newer) = (newer, Generation()) }
    }

    func relations(of owner: RecordAddress) -> [String: IncludedRelation] {
        newer.relations[owner] ?? older.relations[owner] ?? [:]
    }
}
