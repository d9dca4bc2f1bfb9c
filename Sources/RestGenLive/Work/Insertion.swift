import RestGenRuntime

/// Creates a record, at most once.
@MainActor
final class Insertion<Model: RESTResource>: WorkOperation {
    let target: WorkTarget<Model>
    private(set) var inserts: [PendingChange] = []
    private(set) var draft: (any RESTDraft)?
    private var makeDraft: (@MainActor () throws -> any RESTDraft)?
    /// The key of a record that was stored but could not be read.
    private var storedKey: Model.Key?

    init(_ target: WorkTarget<Model>) { self.target = target }

    var subject: RecordName? { chosenKey.map(target.name) }

    var scope: RecordScope { target.scope }

    var references: [RecordName] { RecordName.parents(in: draft, of: Model.self) }

    private var chosenKey: Model.Key? { RecordName.key(in: draft, of: Model.self) }

    func set(_ draft: any RESTDraft) { (self.draft, inserts, makeDraft) = (draft, [], nil) }

    func set(after inserts: [PendingChange], _ makeDraft: @escaping @MainActor () throws -> any RESTDraft) {
        (draft, self.inserts, self.makeDraft) = (nil, inserts, makeDraft)
    }

    func run(_ change: PendingChange, from state: PendingChange.State) async throws {
        change.value = try await state == .pending ? create(change) : recover(change, from: state)
        change.state = .saved
        (inserts, makeDraft) = ([], nil)
    }

    private func create(_ change: PendingChange) async throws -> Model {
        if let makeDraft { draft = try makeDraft() }
        guard let draft else { throw RESTError(.invalidRequest, "'\(change)' has no draft") }
        var failedState = change.state
        do {
            return try await target.create(draft) { fate in
                if case .unknown = fate { failedState = .uncertain }
                guard case .stored(let exchange, _) = fate else { return }
                (failedState, storedKey) = (
                    .unread, chosenKey ?? (try? WireCoding.key(exchange.locationKey(), of: Model.self))
                )
            }
        } catch {
            change.state = failedState
            throw error
        }
    }

    private func recover(_ change: PendingChange, from state: PendingChange.State) async throws -> Model {
        if state == .unread, let storedKey { return try await target.get(storedKey) }
        let message =
            state == .unread
            ? "the server stored the \(Model.self), but its key is unknown; resolve or discard the insert"
            : "the server may have stored the \(Model.self); resolve, retry or discard the insert"
        let first = (change.error as? RESTError).flatMap { $0.kind == .invalidRequest ? $0.cause : nil }
        throw RESTError(.invalidRequest, message, cause: first ?? change.error)
    }
}
