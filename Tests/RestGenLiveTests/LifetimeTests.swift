import Foundation
import RestGenLive
import RestGenMock
import RestGenRuntime
import Testing

@MainActor @Suite(.timeLimit(.minutes(5))) struct LifetimeTests {
    let world: World

    init() throws { world = try World() }

    @Test func objectsAndListsAreHeldWeakly() async throws {
        var list: LiveList<Note>? = try await world.loadedList()
        weak var weakList: LiveList<Note>?
        weak var weakNote: Live<Note>?
        (weakList, weakNote) = (list, list?.objects.first)
        try await weakNote?.edit { $0.title = "B" }.value
        list = nil
        try await until { weakList == nil && weakNote == nil }
        #expect(!world.note().isLoaded)
    }

    @Test func aTokenKeepsItsObjectAndItsClosureUntilItEnds() async throws {
        weak var weakNote: Live<Note>?
        weak var weakCaptured: NSObject?
        var token: LiveToken?
        do {
            let (note, captured) = (try await world.loadedNote(), NSObject())
            (weakNote, weakCaptured) = (note, captured)
            token = note.onChange { _ in _ = captured }
        }
        #expect(token != nil && weakNote != nil && weakCaptured != nil)
        token = nil
        try await until { weakNote == nil && weakCaptured == nil }
    }

    @Test func anOwnerThatKeepsItsObjectAndTokenIsFreed() async throws {
        @MainActor final class Screen {
            let note: Live<Note>
            var token: LiveToken?
            var title: String = ""

            init(_ note: Live<Note>) {
                self.note = note
                token = note.onChange(while: self) { screen, note in screen.title = note.title }
            }
        }
        var screen: Screen? = Screen(world.note())
        weak var weakScreen: Screen?
        weak var weakNote: Live<Note>?
        (weakScreen, weakNote) = (screen, screen?.note)
        try await until { screen?.title == "A" }
        screen = nil
        try await until { weakScreen == nil && weakNote == nil }
    }

    @Test func aSequenceThatEndsFreesItsObject() async throws {
        weak var weakNote: Live<Note>?
        var title: String?
        let loop = Task {
            let note = world.note()
            weakNote = note
            for await value in note.changes { title = value.title }
        }
        try await until { title == "A" }
        loop.cancel()
        try await until { weakNote == nil }
    }

    @Test func aStoreIsFreedThoughItsClientLivesOn() async throws {
        var store: LiveStore? = LiveStore(world.desk.client)
        weak var weakStore: LiveStore?
        weakStore = store
        try await store?.list(world.desk.notes).load()
        store = nil
        try await until { weakStore == nil }
        let note = try await world.loadedNote()
        try await world.desk.notes.update(1, Note.Patch(title: "B"))
        #expect(note.value?.title == "B")
    }

    @Test(arguments: [true, false]) func relationsInBothDirectionsMakeNoCycle(parentFirst: Bool) async throws {
        weak var weakNote: Live<Note>?
        weak var weakFolder: Live<Folder>?
        do {
            let (note, folder) = (try await world.loadedNote(), world.store.object(world.desk.folders, 1))
            (weakNote, weakFolder) = (note, folder)
            if parentFirst { _ = note.parent(world.desk.folders, by: \.folderID) }
            try await folder.children(world.desk.notes, by: \.folderID).load()
            #expect(note.parent(world.desk.folders, by: \.folderID) === folder)
        }
        try await until { weakNote == nil && weakFolder == nil }
    }

    @Test func aListKeepsAnObjectThatNoRowKeepsAndFreesItWhenItLeaves() async throws {
        let list = try await world.loadedList(Note.Query(done: false))
        weak var weakNote: Live<Note>?
        weakNote = world.note()
        #expect(weakNote?.isLoaded == true)
        try await world.desk.notes.update(1, Note.Patch(done: true))
        #expect(weakNote == nil && list.titles == ["M"])
    }

    @Test func theHandlerOfAnOwnerThatHasGoneIsFreedAtTheNextChange() async throws {
        let note = try await world.loadedNote()
        var owner: NSObject? = NSObject()
        weak var weakCaptured: NSObject?
        do {
            let captured = NSObject()
            weakCaptured = captured
            note.onChange(while: try #require(owner)) { _ in _ = captured }
        }
        #expect(weakCaptured != nil)
        owner = nil
        try await note.edit { $0.title = "B" }.value
        #expect(weakCaptured == nil)
    }
}
