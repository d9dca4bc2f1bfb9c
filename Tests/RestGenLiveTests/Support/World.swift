import RestGenLive
import RestGenMock
import RestGenRuntime
import RestGenTestSupport

/// A mock with three notes, a store over it, and a second client that the store knows nothing of.
@MainActor struct World {
    let mock: MockServer
    let wire: Wire
    let clock: ManualClock = ManualClock()
    let desk: DeskClient
    let stranger: DeskClient
    let store: LiveStore

    init() throws {
        mock = try MockServer(DeskFixtures.blueprint)
        wire = Wire(mock)
        desk = DeskClient(transport: wire)
        stranger = DeskClient(transport: mock.transport)
        store = LiveStore(desk.client, clock: clock)
    }

    func note(_ id: Int = 1) -> Live<Note> { store.object(desk.notes, id) }

    func loadedNote(_ id: Int = 1) async throws -> Live<Note> {
        let note = note(id)
        try await note.load()
        return note
    }

    func loadedList(_ query: Note.Query? = nil) async throws -> LiveList<Note> {
        let list = store.list(desk.notes, query)
        try await list.load()
        return list
    }

    /// Changes a title behind the store's back.
    func retitle(_ id: Int = 1, _ title: String) async throws {
        try await stranger.notes.update(id, Note.Patch(title: title))
    }
}

extension LiveList<Note> {
    var titles: [String] { items.map(\.title) }
}
