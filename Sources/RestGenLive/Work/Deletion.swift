import RestGenRuntime

/// Deletes a record, or the one that an insert turns out to make.
@MainActor
final class Deletion<Model: RESTResource>: WorkOperation {
    private let target: WorkTarget<Model>
    private let record: @MainActor () throws -> Model
    let inserts: [PendingChange]

    init(
        _ target: WorkTarget<Model>, after inserts: [PendingChange] = [],
        record: @escaping @MainActor () throws -> Model
    ) {
        self.target = target
        self.inserts = inserts
        self.record = record
    }

    var subject: RecordName? { (try? record()).map { target.name($0.restKey) } }

    var scope: RecordScope { target.scope }

    var references: [RecordName] { RecordName.parents(in: try? record(), of: Model.self) }

    func run(_ change: PendingChange, from state: PendingChange.State) async throws {
        let record = try record()
        switch try await target.delete(record.restKey, record) {
        case .notStored(let error), .unknown(let error): throw error
        case .stored, nil: break
        }
        (change.value, change.state) = (record, .saved)
    }
}
