import Foundation
import RestGenLive
import RestGenMock
import RestGenRuntime
import Testing

@MainActor @Suite(.timeLimit(.minutes(5))) struct EditTests {
    let world: World

    init() throws { world = try World() }

    @Test func anEditShowsAtOnceAndSendsOnlyWhatChanged() async throws {
        let (note, open) = (try await world.loadedNote(), try await world.loadedList(Note.Query(done: false)))
        let edit = note.edit { $0.done = true }
        #expect(note.value?.done == true && open.titles == ["M"])
        try await edit.value
        #expect(world.wire.requests.last?.body == Data(#"{"done":true}"#.utf8))
        try await note.edit { $0.done = true }.value
        #expect(world.wire.requests.count == 3 && open.titles == ["M"])
    }

    /// Edits the title to B and then C. Neither request has reached the server.
    private func twoEdits(of note: Live<Note>, refused: [Bool]) async throws -> [() async -> Bool] {
        var endings: [() async -> Bool] = []
        for (title, isRefused) in zip(["B", "C"], refused) {
            let gate = world.wire.holdRequest(thenRefuse: isRefused ? 422 : nil)
            let edit = note.edit { $0.title = title }
            try await gate.reached()
            endings.append {
                gate.open()
                return (try? await edit.value) != nil
            }
        }
        return endings
    }

    @Test func theLaterOfTwoEditsFailsAndThenTheEarlier() async throws {
        let note = try await world.loadedNote()
        let endings = try await twoEdits(of: note, refused: [true, true])
        #expect(note.value?.title == "C")
        #expect(await !endings[1]() && note.value?.title == "B")
        #expect(await !endings[0]() && note.value?.title == "A")
    }

    @Test(arguments: [[0, 1], [1, 0]], [[false, false], [false, true], [true, false], [true, true]])
    func theLastEditThatSucceedsWinsInEitherOrder(order: [Int], refused: [Bool]) async throws {
        let note = try await world.loadedNote()
        let endings = try await twoEdits(of: note, refused: refused)
        for index in order { #expect(await endings[index]() != refused[index]) }
        #expect(note.value?.title == (!refused[1] ? "C" : !refused[0] ? "B" : "A"))
        #expect(try await world.stranger.notes.get(1) == note.value)
    }

    @Test func anEditWhoseReplyIsLostIsFoundByAReload() async throws {
        let note = try await world.loadedNote()
        world.wire.detour = { request, mock in
            let response = try await mock.send(request)
            return request.method == .get ? response : RESTResponse(status: 504)
        }
        await #expect(throws: RESTError.self) { try await note.edit { $0.title = "B" }.value }
        try await until { note.value?.title == "B" && !note.isLoading }
    }

    @Test func onlyALoadedRecordCanBeEdited() async throws {
        await #expect(throws: LiveError.notEditable) { try await world.note().edit { $0.rank = 1 }.value }
        #expect(world.wire.requests.isEmpty)
    }

    @Test func aFailedEditTakesBackOnlyItsOwnFields() async throws {
        let note = try await world.loadedNote()
        let (refused, accepted) = (note.edit { $0.title = "" }, note.edit { $0.rank = 7 })
        await #expect(throws: RESTError.self) { try await refused.value }
        #expect(note.value?.title == "A" && note.value?.rank == 7)
        try await accepted.value
        #expect(try await world.stranger.notes.get(1) == note.value)
    }

    @Test func aReloadSlidesUnderAPendingEdit() async throws {
        let (note, gate) = (try await world.loadedNote(), world.wire.holdRequest(thenRefuse: 422))
        let edit = note.edit { $0.rank = 7 }
        try await gate.reached()
        try await world.retitle(1, "B")
        try await note.reload()
        #expect(note.value?.title == "B" && note.value?.rank == 7)
        gate.open()
        _ = await edit.result
        #expect(note.value?.title == "B" && note.value?.rank == 30 && note.error != nil)
    }

    @Test func anEditIsAppliedOnce() async throws {
        let note = try await world.loadedNote()
        var ranks: [Int] = []
        let token = note.onChange { ranks.append($0.rank) }
        for edit in (0..<3).map({ _ in note.edit { $0.rank += 1 } }) { try await edit.value }
        #expect(ranks == [30, 31, 32, 33])
        #expect(try await world.stranger.notes.get(1).rank == 33)
        token.cancel()
    }

    @Test func aRefusedEditPutsARecordBackInItsPlace() async throws {
        let open = try await world.loadedList(Note.Query(done: false))
        world.wire.answerNext(status: 422)
        _ = await world.note().edit { $0.done = true }.result
        #expect(open.titles == ["A", "M"] && open.total == 2)
    }

    @Test func aRefusedDeleteLeavesTheRecord() async throws {
        let (list, note) = (try await world.loadedList(), world.note())
        world.wire.answerNext(status: 422)
        await #expect(throws: RESTError.self) { try await note.delete() }
        #expect(!note.isDeleted && list.titles == ["A", "M", "X"])
        try await note.delete()
        #expect(note.isDeleted && list.titles == ["M", "X"])
    }

    @Test func aWriteWithNoBodyInItsReplyArrives() async throws {
        let (list, note) = (try await world.loadedList(), world.note())
        world.wire.detour = { request, mock in
            let response = try await mock.send(request)
            return request.method == .get ? response : RESTResponse(status: 204, headers: response.headers)
        }
        var titles: [String] = []
        let token = note.onChange { titles.append($0.title) }
        try await note.edit { $0.title = "B" }.value
        try await world.desk.notes.create(Note.Draft(title: "New"))
        try await until { list.titles == ["B", "M", "X", "New"] && !list.isLoading }
        #expect(titles == ["A", "B"])
        token.cancel()
    }

    @Test func aListThatLoadsDuringAnEditShowsIt() async throws {
        let (note, gate) = (try await world.loadedNote(), world.wire.holdRequest(thenRefuse: 422))
        let edit = note.edit { $0.done = true }
        try await gate.reached()
        let open = try await world.loadedList(Note.Query(done: false))
        let done = try await world.loadedList(Note.Query(done: true))
        #expect(open.titles == ["M"] && done.titles == ["A", "X"])
        gate.open()
        _ = await edit.result
        #expect(open.titles == ["A", "M"] && done.titles == ["X"])
    }

    @Test func aRowAndItsListAgreeWhenEitherTellsOfAChange() async throws {
        let (list, note) = (try await world.loadedList(), world.note())
        var seen: [[String?]] = []
        let look = { seen.append([note.snapshot?.title, list.snapshot?.first?.title]) }
        let token = LiveGroup(note, list).onChange(look)
        try await world.desk.notes.update(1, Note.Patch(title: "B"))
        try await note.edit { $0.title = "C" }.value
        #expect(Set(seen) == [["A", "A"], ["B", "B"], ["C", "C"]])
        token.cancel()
    }
}
