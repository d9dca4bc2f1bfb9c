import Foundation
import RestGenLive
import RestGenMock
import RestGenRuntime
import RestGenTestSupport
import Testing

/// Requests and replies are held and let go in a random order, and some are refused.
@MainActor @Suite(.timeLimit(.minutes(5))) final class ConvergenceTests {
    private let world: World
    private var random: SeededGenerator = SeededGenerator(seed: 0)
    private var gates: [Gate] = []
    private var running: Int = 0
    private var isEnding: Bool = false

    init() throws { world = try World() }

    @Test(arguments: 1...200 as ClosedRange<UInt64>) func theStoreEndsEqualToTheServer(seed: UInt64) async throws {
        random = SeededGenerator(seed: seed)
        let queries = [Note.Query(), Note.Query(done: false), Note.Query(sort: .descending(.rank))]
        var lists: [LiveList<Note>] = []
        for query in queries { lists.append(try await world.loadedList(query)) }
        let notes = lists[0].objects
        let tokens = lists.map { $0.onChange { _ in } } + notes.map { $0.onChange { _ in } }
        world.wire.detour = { [unowned self] request, mock in
            await hold()
            if Int.random(in: 0..<5, using: &random) == 0, request.method != .get || !isEnding {
                return RESTResponse(status: 503)
            }
            let response = try await mock.send(request)
            await hold()
            return response
        }
        // Most runs are short, since in a long one a later reload tends to hide an earlier fault.
        for step in 1...(seed % 10 == 0 ? 40 : 4) {
            act(step, on: notes + lists[0].objects, lists)
            for _ in 0..<Int.random(in: 0...3, using: &random) { await releaseOne() }
        }
        isEnding = true
        let sources: [LiveSource] = lists + notes + lists[0].objects
        while running > 0 || world.wire.inFlight > 0 || sources.contains(where: \.isLoading) {
            try Task.checkCancellation()
            await releaseOne()
        }
        world.wire.detour = nil
        // Only what says that it is stale is fetched again.
        for source in sources where source.isStale { try? await source.load() }

        let stored = try world.mock.records(Note.self)
        for (index, note) in notes.enumerated() {
            #expect((note.isDeleted ? nil : note.value) == stored.first { $0.id == index + 1 })
        }
        #expect(lists[0].items.sorted { $0.id < $1.id } == stored)
        #expect(lists[1].items.sorted { $0.id < $1.id } == stored.filter { !$0.done })
        #expect(lists[2].items == stored.sorted { $0.rank > $1.rank })
        for token in tokens { token.cancel() }
    }

    private func act(_ step: Int, on notes: [Live<Note>], _ lists: [LiveList<Note>]) {
        guard let note = notes.randomElement(using: &random), let list = lists.randomElement(using: &random) else {
            return
        }
        let (client, id) = (world.desk.notes, Int.random(in: 1...4, using: &random))
        // No two notes get one rank, so a sorted list has one right order.
        let rank = Int.random(in: 0..<9, using: &random) * 100 + 40 + step
        switch Int.random(in: 0..<20, using: &random) {
        case 0..<3: start(note.edit { $0.title = "Edit \(step)" })
        case 3..<6: start(note.edit { $0.done.toggle() })
        case 6..<8: start(note.edit { $0.rank = rank })
        case 8..<11: start(Task { try await note.reload() })
        case 11..<14: start(Task { try await list.reload() })
        case 14: start(Task { _ = try await client.get(id) })
        case 15, 16: start(Task { try await client.update(id, Note.Patch(text: "Text \(step)")) })
        case 17, 18: start(Task { try await client.create(Note.Draft(title: "New \(step)", rank: rank)) })
        default: start(Task { try await note.delete() })
        }
    }

    private func start(_ task: Task<some Sendable, any Error>) {
        running += 1
        Task {
            _ = await task.result
            running -= 1
        }
    }

    private func hold() async {
        let gate = Gate()
        gates.append(gate)
        await gate.pass()
    }

    private func releaseOne() async {
        for _ in 0..<5 { await Task.yield() }
        if !gates.isEmpty { gates.remove(at: Int.random(in: gates.indices, using: &random)).open() }
    }
}
