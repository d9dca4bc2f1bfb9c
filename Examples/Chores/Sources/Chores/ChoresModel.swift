import Observation
import RestGenLive
import RestGenRuntime

/// What the screen shows and does. It has no loading code: reading a list loads it, and the store keeps it right.
@MainActor @Observable final class ChoresModel {
    var newTitle: String = ""
    private var refusal: String?

    private let client: ChoreClient
    private let store: LiveStore
    private let openList: LiveList<Chore>
    private let doneList: LiveList<Chore>

    init(_ api: HomeClient) {
        client = api.chores
        store = LiveStore(api.client)
        openList = store.list(api.chores, Chore.Query(done: false, sort: .ascending(.title)))
        doneList = store.list(api.chores, Chore.Query(done: true, sort: .ascending(.title)))
        openList.poll(every: .seconds(30))
        doneList.poll(every: .seconds(30))
    }

    var open: [Chore] { openList.items }
    var done: [Chore] { doneList.items }
    var problem: String? {
        refusal ?? (openList.error ?? doneList.error).map { _ in "The chores could not be loaded." }
    }

    func add() async {
        await attempt("The chore could not be added.") {
            try await client.create(Chore.Draft(title: newTitle))
            newTitle = ""
        }
    }

    /// The chore moves to the other list at once, and back if the server refuses.
    func toggle(_ chore: Chore) async {
        await attempt("The chore could not be changed.") {
            try await store.object(client, chore.id).edit { $0.done.toggle() }.value
        }
    }

    func delete(_ chore: Chore) async {
        await attempt("The chore could not be deleted.") { try await client.delete(chore.id) }
    }

    func refresh() async {
        // A list keeps its own error, which `problem` shows.
        for list in [openList, doneList] { try? await list.reload() }
    }

    private func attempt(_ message: String, _ work: () async throws -> Void) async {
        do {
            try await work()
            refusal = nil
        } catch {
            refusal = message
        }
    }
}
