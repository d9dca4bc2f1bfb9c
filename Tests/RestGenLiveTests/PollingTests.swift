import Foundation
import Observation
import RestGenLive
import RestGenMock
import RestGenRuntime
import Testing

@MainActor @Suite(.timeLimit(.minutes(5))) struct PollingTests {
    let world: World

    init() throws { world = try World() }

    /// Lets one poll happen, and gives the wait before the next.
    private func tick() async throws -> Duration? {
        try await until { world.clock.pending.count == 1 }
        world.clock.advance(by: world.clock.pending[0])
        try await until { world.clock.pending.count == 1 }
        return world.clock.pending.first
    }

    @Test func pollingRevalidatesWithETags() async throws {
        let note = try await world.loadedNote()
        var titles: [String] = []
        let token = note.onChange { titles.append($0.title) }
        note.poll(every: .seconds(30))
        #expect(try await tick() == .seconds(30))
        try await world.retitle(1, "B")
        #expect(try await tick() == .seconds(30))
        _ = try await tick()
        #expect(world.wire.statuses == [200, 304, 200, 304] && titles == ["A", "B"] && note.error == nil)
        token.cancel()
    }

    @Test func aListPollsToo() async throws {
        let list = try await world.loadedList()
        let token = list.onChange { _ in }
        list.poll(every: .seconds(30))
        _ = try await tick()
        try await world.stranger.notes.create(Note.Draft(title: "Z"))
        _ = try await tick()
        #expect(world.wire.statuses == [200, 304, 200] && list.titles == ["A", "M", "X", "Z"])
        token.cancel()
    }

    @Test func aValueThatChangesBackIsSeen() async throws {
        let note = try await world.loadedNote()
        try await world.desk.notes.update(1, Note.Patch(title: "B"))
        try await world.retitle(1, "A")
        try await note.reload()
        #expect(note.value?.title == "A")
    }

    @Test func pollingBacksOffAndRecovers() async throws {
        let note = try await world.loadedNote()
        let token = note.onChange { _ in }
        note.poll(every: .seconds(10))
        world.mock.failNext(status: 503, times: 2)
        #expect(try await [tick(), tick(), tick()] == [.seconds(20), .seconds(40), .seconds(10)])
        #expect(note.error == nil)
        token.cancel()
    }

    @Test func pollingRestsWhileNobodyObserves() async throws {
        let note = try await world.loadedNote()
        var token = note.onChange { _ in }
        note.poll(every: .seconds(10))
        _ = try await tick()
        token.cancel()
        try await until {
            world.clock.advance(by: .seconds(10))
            return world.clock.pending.isEmpty && !note.isLoading
        }
        _ = try await world.desk.folders.get(1)
        #expect(world.clock.pending.isEmpty && world.wire.requests.count == 3)
        try await world.retitle(1, "B")
        var title = ""
        token = note.onChange { title = $0.title }
        _ = try await tick()
        #expect(title == "B")
        token.cancel()
    }

    @Test func pollingLastsAsLongAsAViewShowsTheValue() async throws {
        @MainActor final class View {
            var drawings: Int = 0

            func draw(_ note: Live<Note>) {
                drawings += 1
                withObservationTracking(
                    { _ = note.value }, onChange: { [weak self] in Task { await self?.draw(note) } })
            }
        }
        let note = try await world.loadedNote()
        var view: View? = View()
        view?.draw(note)
        note.poll(every: .seconds(10))
        for round in 1...5 {
            _ = try await tick()
            try await until { view?.drawings == round + 1 }
        }
        view = nil
        try await until {
            world.clock.advance(by: .seconds(10))
            return world.wire.requests.count == 7 && !note.isLoading
        }
        try await until {
            world.clock.advance(by: .seconds(10))
            return world.clock.pending.isEmpty
        }
        _ = try await world.desk.folders.get(1)
        #expect(world.wire.requests.count == 8)
    }

    @Test func pollingEndsWhenStoppedOrFreed() async throws {
        var note: Live<Note>? = try await world.loadedNote()
        for stop in [{ note?.stopPolling() }, { note = nil }] {
            note?.poll(every: .seconds(10))
            _ = note?.value
            try await until { !world.clock.pending.isEmpty }
            stop()
            try await until { world.clock.pending.isEmpty }
        }
        #expect(world.wire.requests.count == 1)
    }
}
