import Foundation
import RestGenLive
import RestGenMock
import RestGenRuntime
import Testing

@MainActor @Suite(.timeLimit(.minutes(5))) struct LoadingTests {
    let world: World

    init() throws { world = try World() }

    @Test func aRecordHasOneInstance() async throws {
        let note = world.note(1)
        #expect(note === world.note(1) && note !== world.note(2))
        #expect(try await world.loadedList().objects.first === note)
    }

    @Test func nothingIsSentUntilTheValueIsRead() async throws {
        let (note, list) = (world.note(), world.store.list(world.desk.notes))
        _ = try await world.desk.folders.get(1)
        #expect(world.wire.lines == ["GET /folders/1"])
        #expect(note.value == nil)
        try await until { note.isLoaded }
        #expect(note.value?.title == "A" && !note.isLoading)
        #expect(list.items == [])
        try await until { list.isLoaded }
        #expect(world.wire.lines == ["GET /folders/1", "GET /notes/1", "GET /notes"])
    }

    @Test func simultaneousLoadsShareARequest() async throws {
        let (note, gate) = (world.note(), world.wire.holdReply())
        let loads = (0..<5).map { _ in Task { try await note.load() } }
        try await gate.reached()
        #expect(note.isLoading && note.value == nil)
        loads[0].cancel()
        gate.open()
        for load in loads.dropFirst() { try await load.value }
        try await note.load()
        #expect(note.value?.title == "A" && world.wire.lines == ["GET /notes/1"])
    }

    @Test func theReplyToGetIsTheWholeRecord() async throws {
        let note = try await world.loadedNote()
        world.wire.answerNext(#"{"id": 1, "title": "B", "unheardOf": [1]}"#)
        try await note.reload()
        #expect(note.value == Note(id: 1, title: "B"))
        world.wire.answerNext(#"{"text": "new"}"#)
        try await note.reload()
        #expect(note.value == Note(id: 1, title: "B", text: "new"))
    }

    @Test func aListOfSummariesKeepsTheOtherFields() async throws {
        let note = try await world.loadedNote()
        world.wire.answerNext(#"[{"id": 1, "title": "B"}]"#)
        let list = try await world.loadedList()
        #expect(note.value == Note(id: 1, title: "B", text: "first", rank: 30, folderID: 1))
        #expect(list.items.first == note.value)
    }

    @Test(arguments: [(500, ""), (200, ""), (200, #"{"id": 1, "tit"#), (200, #"{"title": "B", "rank": "high"}"#)])
    func aFailedReplyKeepsTheValue(status: Int, body: String) async throws {
        let note = try await world.loadedNote()
        world.wire.answerNext(body, status: status)
        await #expect(throws: RESTError.self) { try await note.reload() }
        #expect(note.value?.title == "A" && note.error is RESTError && note.isLoaded && !note.isLoading)
        try await note.reload()
        #expect(note.error == nil)
    }

    @Test func readingAFailedObjectDoesNotSendAgain() async throws {
        let note = world.note()
        world.wire.answerNext(status: 500)
        await #expect(throws: RESTError.self) { try await note.load() }
        #expect(note.value == nil && !note.isLoading)
        _ = try await world.desk.folders.get(1)
        #expect(world.wire.requests.count == 2)
        try await note.load()
        #expect(note.value?.title == "A")
    }

    @Test func aSlowReplyDoesNotOverwriteANewerOne() async throws {
        let (note, gate) = (try await world.loadedNote(), world.wire.holdReply())
        let slow = Task { try await note.reload() }
        try await gate.reached()
        try await world.retitle(1, "B")
        _ = try await world.desk.notes.get(1)
        #expect(note.value?.title == "B")
        gate.open()
        try await slow.value
        #expect(note.value?.title == "B")
    }

    @Test func aReadThatOvertakesAWriteDoesNotHideIt() async throws {
        let (note, gate) = (try await world.loadedNote(), world.wire.holdRequest())
        let write = Task { try await world.desk.notes.update(1, Note.Patch(title: "B")) }
        try await gate.reached()
        let late = world.wire.holdReply()
        let read = Task { try await note.reload() }
        try await late.reached()
        gate.open()
        _ = try await write.value
        late.open()
        try await read.value
        #expect(note.value?.title == "B")
    }

    @Test func aSlowReplyDoesNotBringBackADeletedRecord() async throws {
        let (note, gate) = (try await world.loadedNote(), world.wire.holdReply())
        let list = world.store.list(world.desk.notes)
        let slow = Task { try await list.load() }
        try await gate.reached()
        try await world.desk.notes.delete(1)
        gate.open()
        try await slow.value
        #expect(note.isDeleted && list.titles == ["M", "X"])
    }

    @Test func reloadingByAgeAndInvalidating() async throws {
        let note = try await world.loadedNote()
        try await world.retitle(1, "B")
        world.clock.advance(by: .seconds(59))
        try await note.reload(ifOlderThan: .seconds(60))
        #expect(note.value?.title == "A")
        world.clock.advance(by: .seconds(2))
        try await note.reload(ifOlderThan: .seconds(60))
        #expect(note.value?.title == "B" && !note.isStale)
        try await world.retitle(1, "C")
        note.invalidate()
        #expect(note.isStale && note.value?.title == "B")
        try await until { !note.isStale }
        #expect(note.value?.title == "C" && world.wire.requests.count == 3)
    }

    @Test func invalidatingOutdatesALoadThatIsUnderWay() async throws {
        let (note, gate) = (world.note(), world.wire.holdReply())
        let token = note.onChange { _ in }
        try await gate.reached()
        try await world.retitle(1, "B")
        note.invalidate()
        gate.open()
        try await until { note.value?.title == "B" }
        token.cancel()
    }

    @Test func whateverPassesThroughTheClientArrives() async throws {
        let note = world.note()
        _ = try await world.desk.notes.list()
        #expect(note.isLoaded && note.value?.title == "A")
        try await world.desk.notes.update(1, Note.Patch(title: "B"))
        #expect(note.value?.title == "B")
        try await world.retitle(1, "C")
        try await world.desk.notes.archive(id: 1)
        #expect(note.value?.title == "C")
        try await world.retitle(1, "D")
        _ = try await world.desk.notes.recent()
        #expect(note.value?.title == "D")
        try await world.desk.notes.delete(1)
        #expect(note.isDeleted && !world.wire.lines.contains("GET /notes/1"))
    }

    @Test func aRecordThatIsGoneIsDeleted() async throws {
        let list = try await world.loadedList()
        try await world.stranger.notes.delete(1)
        let note = world.note()
        await #expect(throws: RESTError.self) { try await note.reload() }
        #expect(note.isDeleted && list.titles == ["M", "X"])
    }

    @Test func aSingletonIsLive() async throws {
        let preference = world.store.object(world.desk.preference)
        try await preference.load()
        #expect(preference === world.store.object(world.desk.preference) && preference.value?.theme == "light")
        try await preference.edit { $0.theme = "dark" }.value
        #expect(try await world.stranger.preference.get().theme == "dark")
    }

    @Test func anyRouteIsLiveWithItsOwnPlugins() async throws {
        struct Version: Decodable, Equatable { var major: Int }
        struct Stamp: RESTPlugin {
            func prepare(_ request: inout RESTRequest) { request.headers["X-Stamp"] = "yes" }
        }
        let version = world.store.object(DeskRoute.version, as: Version.self, plugins: [Stamp()])
        try await version.load()
        _ = try await world.loadedNote()
        #expect(version.value == Version(major: 3))
        #expect(world.wire.requests.map { $0.headers["X-Stamp"] } == ["yes", nil])
    }

    @Test func clearingForgetsValuesAndRepliesUnderWay() async throws {
        let (list, gate) = (try await world.loadedList(), world.wire.holdReply())
        let note = world.note()
        let slow = Task { try await note.reload() }
        try await gate.reached()
        try await world.store.clear()
        gate.open()
        _ = await slow.result
        #expect(!note.isLoaded && !list.isLoaded)
        #expect(note.value == nil && list.items == [])
    }

    @Test func aLoadAfterClearingDoesNotWaitForAnOldOne() async throws {
        let (note, gate) = (world.note(), world.wire.holdReply())
        let old = Task { try await note.load() }
        try await gate.reached()
        try await world.store.clear()
        try await note.load()
        #expect(note.value?.title == "A")
        await #expect(throws: CancellationError.self) { try await old.value }
        gate.open()
    }

    @Test func aSlowReplyToAWriteDoesNotOverwriteALaterWrite() async throws {
        let (note, gate) = (try await world.loadedNote(), world.wire.holdReply())
        let slow = Task { try await world.desk.notes.update(1, Note.Patch(title: "B")) }
        try await gate.reached()
        try await world.desk.notes.update(1, Note.Patch(title: "C"))
        try await note.reload()
        var titles: [String] = []
        let token = note.onChange { titles.append($0.title) }
        gate.open()
        _ = try await slow.value
        try await note.load()
        #expect(titles == ["C"])
        token.cancel()
    }

    @Test func recordsOfOneKeyInTwoScopesStayApart() async throws {
        let services = ["red", "blue"].map { world.desk.tickets(project: $0) }
        let tickets = services.map { world.store.object($0, 1) }
        let lists = services.map { world.store.list($0) }
        for list in lists { try await list.load() }
        try await services[0].create(Ticket.Draft(subject: "Red"))
        #expect(tickets[0] !== tickets[1] && tickets.map(\.snapshot?.subject) == ["Red", nil])
        #expect(lists.map(\.items.count) == [1, 0])
    }

    @Test func aRouteThatGivesARecordFollowsIt() async throws {
        let note = world.store.object(NoteRoute.get(id: 1), as: Note.self)
        try await note.load()
        try await world.desk.notes.update(1, Note.Patch(title: "B"))
        #expect(note.value?.title == "B")
    }
}
