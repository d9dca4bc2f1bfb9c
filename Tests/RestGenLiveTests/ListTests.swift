import Foundation
import RestGenLive
import RestGenMock
import RestGenRuntime
import RestGenTestSupport
import Testing

@MainActor @Suite(.timeLimit(.minutes(5))) struct ListTests {
    let world: World

    init() throws { world = try World() }

    @Test func listsFollowEachStepByTheirFilters() async throws {
        let all = try await world.loadedList(Note.Query(sort: .ascending(.title)))
        let open = try await world.loadedList(Note.Query(done: false, sort: .ascending(.title)))
        let note = try await world.desk.notes.create(Note.Draft(title: "New"))
        #expect(all.titles == ["A", "M", "New", "X"] && open.titles == ["A", "M", "New"])
        #expect(all.total == 4 && open.total == 3)
        try await world.desk.notes.update(note.id, Note.Patch(done: true))
        #expect(all.items[2].done && open.titles == ["A", "M"])
        try await world.desk.notes.delete(note.id)
        #expect(all.titles == ["A", "M", "X"] && open.titles == ["A", "M"])
        #expect(all.total == 3 && open.total == 2)
        #expect(world.wire.lines.count { $0 == "GET /notes" } == 2)
    }

    /// The notes go by their keys, but also by their titles, and backwards by nothing else.
    @Test(arguments: [("Z", 1), ("B", 2)]) func aListAsksWhenAnotherFieldCouldBeItsOrder(title: String, loads: Int)
        async throws
    {
        let all = try await world.loadedList()
        try await world.desk.notes.create(Note.Draft(title: title, done: true))
        try await until { !all.isLoading }
        #expect(all.titles == ["A", "M", "X", title])
        #expect(world.wire.lines.count { $0 == "GET /notes" } == loads)
    }

    @Test func aFilterOnAListFieldMatchesOneItem() async throws {
        let list = try await world.loadedList(Note.Query(tags: "red"))
        try await world.desk.notes.update(2, Note.Patch(tags: ["blue", "red"]))
        try await world.desk.notes.update(1, Note.Patch(tags: ["blue"]))
        #expect(list.titles == ["M"])
    }

    @Test func aListKeepsItsSort() async throws {
        let list = try await world.loadedList(Note.Query(sort: .descending(.rank)))
        try await world.desk.notes.create(Note.Draft(title: "New", rank: 25))
        #expect(list.titles == ["A", "New", "X", "M"])
        try await world.desk.notes.update(2, Note.Patch(rank: 100))
        #expect(list.titles == ["M", "A", "New", "X"])
        #expect(world.wire.requests.count == 3)
    }

    @Test func aListWhoseMembersCannotBeKnownReloads() async throws {
        let list = try await world.loadedList(Note.Query(search: "New"))
        let token = list.onChange { _ in }
        try await world.desk.notes.create(Note.Draft(title: "New"))
        try await until { list.titles == ["New"] && !list.isLoading }
        #expect(world.wire.lines == ["GET /notes", "POST /notes", "GET /notes"])
        token.cancel()
    }

    @Test func pagesLoadOnDemand() async throws {
        let list = try await world.loadedList(Note.Query(pageSize: 2))
        #expect(list.titles == ["A", "M"] && list.hasMore && list.total == 3)
        let loads = (0..<2).map { _ in Task { try await list.loadMore() } }
        for load in loads { try await load.value }
        try await list.loadMore()
        #expect(list.titles == ["A", "M", "X"] && !list.hasMore && world.wire.requests.count == 2)
    }

    @Test func aBadReloadOrOnePageEvictsNothing() async throws {
        let query = Note.Query(pageSize: 2)
        let (list, page) = (try await world.loadedList(query), try await world.desk.notes.list(query))
        try await list.loadMore()
        world.wire.answerNext(#"[{"id": 1, "title": "B"}, {"id": 2, "ti"#)
        await #expect(throws: RESTError.self) { try await list.reload() }
        #expect(list.titles == ["A", "M", "X"] && list.error is RESTError)
        try await world.retitle(3, "Y")
        _ = try await page.next()
        #expect(list.titles == ["A", "M", "Y"])
        try await list.reload()
        #expect(list.titles == ["A", "M", "Y"] && list.error == nil)
    }

    @Test func aFailedPageCanBeAskedForAgain() async throws {
        let list = try await world.loadedList(Note.Query(pageSize: 2))
        world.wire.answerNext(status: 500)
        await #expect(throws: RESTError.self) { try await list.loadMore() }
        #expect(list.titles == ["A", "M"] && list.hasMore && list.error != nil)
        try await list.loadMore()
        #expect(list.titles == ["A", "M", "X"] && list.error == nil)
    }

    @Test func pagesThatShiftSkipAndRepeatNothing() async throws {
        let list = try await world.loadedList(Note.Query(sort: .ascending(.title), pageSize: 2))
        try await world.desk.notes.delete(1)
        while list.hasMore { try await list.loadMore() }
        #expect(list.titles == ["M", "X"])
        let other = try await world.loadedList(Note.Query(sort: .ascending(.title), pageSize: 1))
        for title in ["B", "Z"] { try await world.desk.notes.create(Note.Draft(title: title)) }
        #expect(!other.titles.contains("Z"))
        while other.hasMore { try await other.loadMore() }
        #expect(other.titles == ["B", "M", "X", "Z"])
    }

    @Test func aReloadDropsWhatTheServerNoLongerLists() async throws {
        let list = try await world.loadedList()
        try await world.stranger.notes.delete(2)
        try await list.reload()
        #expect(list.titles == ["A", "X"] && list.total == 2)
    }

    @Test func aSlowListKeepsWhatHappenedMeanwhile() async throws {
        let (list, gate) = (world.store.list(world.desk.notes, Note.Query(done: false)), world.wire.holdReply())
        let slow = Task { try await list.load() }
        try await gate.reached()
        try await world.desk.notes.create(Note.Draft(title: "New"))
        try await world.desk.notes.update(1, Note.Patch(done: true))
        try await world.desk.notes.delete(2)
        gate.open()
        try await slow.value
        try await until { list.titles == ["New"] }
    }

    @Test func aParentIsTakenFromLoadedRecordsOrLoadedOnce() async throws {
        let notes = try await world.loadedList().objects
        let parents = notes.map { $0.parent(world.desk.folders, by: \.folderID) }
        #expect(parents[0] === parents[1] && parents[2] == nil)
        for parent in parents { try await parent?.load() }
        #expect(notes[1].parent(world.desk.folders, by: \.folderID)?.value?.name == "Home")
        #expect(world.wire.lines == ["GET /notes", "GET /folders/1"])
    }

    @Test func aParentThatAViewReadsAndDropsStillArrives() async throws {
        let note = try await world.loadedNote()
        try await until { note.parent(world.desk.folders, by: \.folderID)?.value?.name == "Home" }
        #expect(world.wire.lines == ["GET /notes/1", "GET /folders/1"])
    }

    @Test func childrenLoadOnceAndFollowTheirKey() async throws {
        let folder = world.store.object(world.desk.folders, 1)
        try await until { folder.children(world.desk.notes, by: \.folderID).titles == ["A", "M"] }
        try await world.desk.notes.update(1, Note.Patch(folderID: 2))
        try await world.desk.notes.create(Note.Draft(title: "New", folderID: 1))
        try await world.desk.notes.create(Note.Draft(title: "Loose"))
        #expect(folder.children(world.desk.notes, by: \.folderID).titles == ["M", "New"])
        #expect(world.wire.lines.filter { $0.hasPrefix("GET") } == ["GET /folders/1/notes"])
    }

    @Test func deletingAParentReloadsItsChildren() async throws {
        let list = try await world.loadedList()
        try await world.desk.folders.delete(1)
        try await until { list.items.map(\.folderID) == [nil, nil, nil] }
    }

    @Test(arguments: 1...20 as ClosedRange<UInt64>) func aPagedListIsAlwaysTheStartOfTheServers(seed: UInt64)
        async throws
    {
        var random = SeededGenerator(seed: seed)
        try world.mock.insert((0..<12).map { Note(id: 10 + $0, title: "N", rank: $0 * 3) })
        let query = Note.Query(done: false, sort: seed % 2 == 0 ? .descending(.rank) : nil, pageSize: 3)
        let list = try await world.loadedList(query)
        for _ in 0..<25 {
            let id = try #require(world.mock.records(Note.self).randomElement(using: &random)).id
            let rank = Int.random(in: 0..<40, using: &random)
            switch Int.random(in: 0..<8, using: &random) {
            case 0: try await world.desk.notes.delete(id)
            case 1, 2: try await world.desk.notes.create(Note.Draft(title: "New", rank: rank))
            case 3, 4: try await world.desk.notes.update(id, Note.Patch(rank: rank))
            case 5, 6: try await world.desk.notes.update(id, Note.Patch(done: rank % 2 == 0))
            default: try await list.loadMore()
            }
            try await list.load()
            let all = try await world.stranger.notes.all(query).collect()
            try #require(list.items == (list.hasMore ? Array(all.prefix(list.items.count)) : all))
        }
    }
}
