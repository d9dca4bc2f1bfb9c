import Observation
import RestGenLive
import RestGenRuntime

/// What the screen shows and does. It has no loading code: reading a list loads it, and the store keeps it right.
@MainActor @Observable final class ChoresModel {
    var newTitle: String = ""
    private var refusal: String?

    private let client: ChoreClient
    private let outbox: Outbox
    private let store: LiveStore
    private let openList: LiveList<Chore>
    private let doneList: LiveList<Chore>

    /// `disk` has the cache and the outbox, so the chores show and can be changed with no network.
    init(_ api: HomeClient, disk: any RESTRecordStore) throws {
        client = api.chores
        outbox = try Outbox(store: disk, account: "me")
        store = LiveStore(api.client, cache: LiveCache(store: disk), outbox: outbox)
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

    /// The writes that the server has yet to take.
    var pending: [OutboxEntry] { outbox.entries }

    func summary(of entry: OutboxEntry) -> String {
        let title = entry.record(as: Chore.self)?.title ?? "A chore"
        if let conflict = entry.conflict(as: Chore.self) {
            return conflict.theirs.map { "\(title): somebody else has made it “\($0.title)”" }
                ?? "\(title): somebody has deleted it"
        }
        return "\(title): "
            + (entry.state == .waiting ? "waiting to be sent" : entry.fieldErrors.values.first?.first ?? "not sent")
    }

    /// Sends a write that has stopped, over whatever the server has.
    func insist(on entry: OutboxEntry) async {
        await attempt("The change could not be kept.") {
            try await entry.state == .conflict ? outbox.resolve(entry, .keepMine) : outbox.retry(entry)
        }
    }

    func discard(_ entry: OutboxEntry) async {
        await attempt("The change could not be dropped.") { try await outbox.discard(entry) }
    }

    func add() async {
        await attempt("The chore could not be added.") {
            try await store.create(client, Chore.Draft(title: newTitle))
            newTitle = ""
        }
    }

    /// The chore moves to the other list at once, whether or not there is a network.
    func toggle(_ chore: Chore) async {
        await attempt("The chore could not be changed.") {
            try await store.object(client, chore.id).edit { $0.done.toggle() }.value
        }
    }

    func rename(_ chore: Chore, to title: String) async {
        await attempt("The chore could not be changed.") {
            try await store.object(client, chore.id).edit { $0.title = title }.value
        }
    }

    func delete(_ chore: Chore) async {
        await attempt("The chore could not be deleted.") { try await store.object(client, chore.id).delete() }
    }

    func refresh() async {
        await outbox.send()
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
