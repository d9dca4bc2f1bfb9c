import RestGenRuntime

/// Updates a record with the fields in which `edited` differs from `original`.
@MainActor
final class Amendment<Model: RESTResource>: WorkOperation {
    /// An edit that needs the key of a record that is not saved yet.
    struct LateEdit {
        let insert: PendingChange
        let apply: @MainActor (inout Model) throws -> Void
    }

    let target: WorkTarget<Model>
    /// Nil if nobody has seen the record. It is then fetched when saving.
    var original: Model?
    var edited: Model
    var lateEdits: [LateEdit] = []
    private let key: Model.Key

    init(_ target: WorkTarget<Model>, original: Model?, edited: Model) {
        self.target = target
        self.original = original
        self.edited = edited
        key = (original ?? edited).restKey
    }

    var subject: RecordName? { target.name(key) }

    var inserts: [PendingChange] { lateEdits.map(\.insert) }

    var scope: RecordScope { target.scope }

    var references: [RecordName] { [original, edited].flatMap { RecordName.parents(in: $0, of: Model.self) } }

    var changesNothing: Bool { lateEdits.isEmpty && original == edited }

    func edit<Parent>(after parent: PendingRecord<Parent>, _ edit: @escaping @MainActor (inout Model, Parent) -> Void) {
        lateEdits.append(LateEdit(insert: parent) { edit(&$0, try parent.savedRecord()) })
    }

    func survivesLoss(of isGone: (PendingChange) -> Bool) -> Bool {
        lateEdits.removeAll { isGone($0.insert) }
        return !changesNothing
    }

    func run(_ change: PendingChange, from state: PendingChange.State) async throws {
        var sent = edited
        for edit in lateEdits { try edit.apply(&sent) }
        (edited, lateEdits, change.value) = (sent, [], sent)
        let base = if let original { original } else { try await target.get(key) }
        let result = try await send(sent, from: base)
        if edited == sent, lateEdits.isEmpty {
            (change.value, change.state) = (result, .saved)
        } else {
            // It was edited again meanwhile.
            (original, change.state) = (sent, .pending)
        }
    }

    private func send(_ sent: Model, from base: Model) async throws -> Model {
        guard let endpoint = try target.routes.updateEndpoint(key: key, from: base, to: sent) else { return base }
        switch try await target.update(key, from: base, to: sent, by: endpoint) {
        case .stored(let exchange, _):
            if let record = try? await target.client.saved(in: exchange, over: base) { return record }
        case .notStored(let error), .unknown(let error): throw error
        case nil: break
        }
        return try endpoint.patched(base)
    }
}
