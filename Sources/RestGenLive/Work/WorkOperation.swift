import RestGenRuntime

/// The request behind a pending change, and what decides its place in a save.
@MainActor
protocol WorkOperation: AnyObject {
    /// The record that it is about. An insert has one only if its draft holds the key.
    var subject: RecordName? { get }
    var scope: RecordScope { get }
    /// The inserts whose records it needs.
    var inserts: [PendingChange] { get }
    /// The parents that its record points to, before or after it.
    var references: [RecordName] { get }

    /// Sends it, and leaves the change's state and value as they then are. `state` is the one before this attempt.
    func run(_ change: PendingChange, from state: PendingChange.State) async throws

    /// Lets go of inserts that were discarded. False if nothing of it is left.
    func survivesLoss(of isGone: (PendingChange) -> Bool) -> Bool
}

extension WorkOperation {
    func survivesLoss(of isGone: (PendingChange) -> Bool) -> Bool { false }
}
