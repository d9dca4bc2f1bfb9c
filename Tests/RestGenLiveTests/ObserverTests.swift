import Foundation
import Observation
import RestGenLive
import RestGenMock
import RestGenRuntime
import Testing

@MainActor @Suite(.timeLimit(.minutes(5))) struct ObserverTests {
    let world: World

    init() throws { world = try World() }

    @Test(arguments: [200, 500]) func onCompleteRunsOnce(status: Int) async throws {
        let note = world.note()
        if status != 200 { world.wire.answerNext(status: status) }
        var titles: [String?] = []
        note.onComplete { titles.append(try? $0.get().title) }
        try await until { !titles.isEmpty }
        try await note.reload()
        #expect(titles == [status == 200 ? "A" : nil])
    }

    @Test func onCompleteRunsAtOnceIfLoaded() async throws {
        let (note, list) = (try await world.loadedNote(), try await world.loadedList())
        var counts: [Int?] = []
        note.onComplete { counts.append(try? $0.get().id) }
        list.onComplete { counts.append(try? $0.get().count) }
        #expect(counts == [1, 3] && world.wire.requests.count == 2)
    }

    @Test func onCompleteRunsThoughNobodyKeepsTheObject() async throws {
        var title: String?
        world.note().onComplete { title = try? $0.get().title }
        try await until { title == "A" }
    }

    @Test func onChangeRunsForTheFirstValueAndRealChanges() async throws {
        let note = world.note()
        var titles: [String] = []
        let token = note.onChange { titles.append($0.title) }
        try await until { titles == ["A"] }
        try await note.reload()
        try await world.desk.notes.update(1, Note.Patch(title: "A"))
        try await note.edit { $0.title = "B" }.value
        #expect(titles == ["A", "B"])
        token.cancel()
        try await world.desk.notes.update(1, Note.Patch(title: "C"))
        #expect(titles == ["A", "B"])
    }

    @Test func onChangeEndsWithItsTokenOrItsOwner() async throws {
        final class Screen { var titles: [String] = [] }
        let note = try await world.loadedNote()
        var (calls, screen): (Int, Screen?) = (0, Screen())
        weak var weakScreen: Screen?
        weakScreen = screen
        _ = note.onChange { _ in calls += 1 }
        note.onChange(while: try #require(screen)) { screen, note in screen.titles.append(note.title) }
        note.onChange(while: try #require(screen)) { _ in calls += 10 }
        try await world.desk.notes.update(1, Note.Patch(title: "B"))
        #expect(screen?.titles == ["A", "B"] && calls == 21)
        screen = nil
        try await world.desk.notes.update(1, Note.Patch(title: "C"))
        #expect(weakScreen == nil && calls == 21)
    }

    @Test func anObserverMayEditAndLaterOnesEndOnTheLastValue() async throws {
        let note = try await world.loadedNote()
        var titles: [String] = []
        let tokens = [
            note.onChange { if $0.title == "B" { note.edit { $0.title = "C" } } },
            note.onChange { titles.append($0.title) },
        ]
        try await world.desk.notes.update(1, Note.Patch(title: "B"))
        #expect(titles == ["A", "C"])
        for token in tokens { token.cancel() }
    }

    @Test func aListTellsOfOneChangeForOneReply() async throws {
        let list = try await world.loadedList()
        var seen: [[String]] = []
        let token = list.onChange { seen.append($0.map(\.title)) }
        try await list.reload()
        try await world.retitle(1, "B")
        try await world.retitle(2, "N")
        try await list.reload()
        #expect(seen == [["A", "M", "X"], ["B", "N", "X"]])
        token.cancel()
    }

    @Test func aGroupCompletesWhenAllHaveEnded() async throws {
        let (note, missing, gate) = (world.note(), world.note(99), world.wire.holdReply())
        note.onComplete { _ in }
        try await gate.reached()
        let group = LiveGroup(note, missing)
        var completions = 0
        group.onComplete { completions += 1 }
        try await until { missing.error != nil }
        #expect(completions == 0 && group.isLoading)
        gate.open()
        try await until { completions > 0 }
        try await note.reload()
        #expect(completions == 1 && group.errors.count == 1 && !group.isLoading)
        LiveGroup().onComplete { completions += 1 }
        #expect(completions == 2)
    }

    @Test func aGroupChangesWhenAnyDoes() async throws {
        let group = LiveGroup(try await world.loadedNote(1), try await world.loadedNote(2))
        var changes = 0
        let token = group.onChange { changes += 1 }
        #expect(changes == 1)
        for id in 1...3 { try await world.desk.notes.update(id, Note.Patch(title: "B")) }
        #expect(changes == 3)
        token.cancel()
        try await world.desk.notes.update(1, Note.Patch(title: "C"))
        #expect(changes == 3)
    }

    @Test func theChangesOfARecordAreASequence() async throws {
        var changes = world.note().changes.makeAsyncIterator()
        #expect(await changes.next()?.title == "A")
        try await world.desk.notes.update(1, Note.Patch(title: "B"))
        #expect(await changes.next()?.title == "B")
    }

    @Test func theChangesOfATypeAndOfEverythingAreSequences() async throws {
        let (notes, everything) = (world.store.changes(of: Note.self), world.store.changes)
        try await world.desk.folders.create(Folder.Draft(name: "New"))
        let note = try await world.loadedNote()
        try await note.reload()
        try await note.delete()
        var seen: [String] = []
        for await change in notes.prefix(2) {
            switch change {
            case .changed(let note): seen.append("changed \(note.title)")
            case .deleted(let note): seen.append("deleted \(note.title)")
            }
        }
        for await case .changed(let record) in everything.prefix(2) { seen.append("\(type(of: record))") }
        #expect(seen == ["changed A", "deleted A", "Folder", "Note"])
    }

    @Test func observationSeesRealChangesOnly() async throws {
        @MainActor final class Count { var value: Int = 0 }
        let (note, list, count) = (try await world.loadedNote(), try await world.loadedList(), Count())
        for read in [{ _ = note.value }, { _ = list.items }] {
            withObservationTracking(read) { MainActor.assumeIsolated { count.value += 1 } }
        }
        try await note.reload()
        try await list.reload()
        #expect(count.value == 0)
        try await world.desk.notes.update(2, Note.Patch(title: "B"))
        #expect(count.value == 1)
        try await world.desk.notes.update(1, Note.Patch(title: "B"))
        #expect(count.value == 2)
        for read in [{ _ = note.isLoading }, { _ = note.error }] {
            withObservationTracking(read) { MainActor.assumeIsolated { count.value += 1 } }
        }
        world.wire.answerNext(status: 500)
        try? await note.reload()
        #expect(count.value == 4)
    }
}
