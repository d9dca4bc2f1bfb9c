/// What has happened to a record on the server, as far as the store has seen.
public enum LiveChange<Record: Sendable>: Sendable {
    /// It is new to the store, or has other values.
    case changed(Record)
    /// It was deleted. This is its last known value.
    case deleted(Record)
}

extension LiveChange: Equatable where Record: Equatable {}
