import Foundation
import RestGenLive
import RestGenMock
import Testing

@MainActor
struct SavingTests {
    let bench: Bench
    var work: UnitOfWork { bench.work }
    var mock: MockServer { bench.mock }

    init() throws { bench = try Bench() }

    @Test func parentsAreCreatedFirstAndHandOnTheirKeys() async throws {
        let author = work.insert(Person.Draft(name: "Ida", password: "x"))
        let post = work.insert(after: author) { Post.Draft(title: "Hi", authorID: $0.id) }
        let comment = work.insert(after: post, author) { Comment.Draft(body: "Mine", postID: $0.id, authorID: $1.id) }
        #expect(bench.pending == ["insert Person", "insert Post", "insert Comment"] && mock.requests.isEmpty)
        #expect(
            work.inserts(of: Person.self).map { $0.draft as? Person.Draft } == [
                Person.Draft(name: "Ida", password: "x")
            ])
        try await work.save()
        #expect(bench.writes == ["POST /people", "POST /posts", "POST /comments"])
        #expect(try mock.records(Comment.self) == [comment.record])
        #expect(comment.record?.authorID == 2 && comment.record?.postID == post.record?.id)
        #expect(!work.hasChanges && post.state == .saved)
    }

    @Test func aKeyThatTheClientChoosesOrdersInserts() async throws {
        let old = try mock.insert(Camera.fixture(code: "m3", name: "Old"))
        let serial = bench.store.unitOfWork(maximumRequests: 1)
        serial.insert(Lens.Draft(name: "Wide", cameraID: "m6"))
        serial.insert(Camera.Draft(code: "m6"))
        try await serial.save()
        #expect(bench.writes == ["POST /cameras", "POST /lenses"])

        work.delete(old)
        work.insert(Camera.Draft(code: "m3", name: "New"))
        mock.failNext(CameraRoute.delete(code: "m3"), status: 503)
        #expect(try await bench.failedSave().skipped.map(\.description) == ["insert Camera m3"])
        try await work.save()
        #expect(try mock.records(Camera.self).last?.name == "New")
    }

    @Test func childrenAreDeletedFirst() async throws {
        let post = try bench.post("A")
        let comment = try mock.insert(Comment.fixture(postID: post.id, authorID: 1))
        work.delete(try #require(try mock.records(Person.self).first))
        work.delete(post)
        work.delete(comment)
        try await work.save()
        #expect(bench.writes == ["DELETE /comments/1", "DELETE /posts/1", "DELETE /people/1"])
    }

    @Test func aDeleteWaitsForWhatItsCascadeWouldMeet() async throws {
        let album = try mock.insert(Album.fixture())
        let photo = try mock.insert(Photo.fixture(albumID: album.id))
        let serial = bench.store.unitOfWork(maximumRequests: 1)
        serial.delete(album)
        serial.delete(try mock.insert(Print.fixture(photoID: photo.id)))
        try await serial.save()
        #expect(bench.writes == ["DELETE /prints/1", "DELETE /albums/1"])
    }

    @Test func aChildMovesBeforeItsOldParentGoes() async throws {
        let old = try mock.insert(Album.fixture())
        let photo = try mock.insert(Photo.fixture(albumID: old.id))
        work.delete(old)
        work.update(photo, after: work.insert(Album.Draft(name: "New"))) { $0.albumID = $1.id }
        mock.failNext(.status(503), method: .patch)
        #expect(try await bench.failedSave().skipped.map(\.description) == ["delete Album 1"])
        try await work.save()
        #expect(try mock.records(Photo.self).map(\.albumID) == [2])
        #expect(try mock.records(Album.self).map(\.name) == ["New"])
    }

    @Test func recordsThatPointAtEachOtherAreAllTried() async throws {
        mock.handle(.delete, of: Person.self) { _, _ in RESTResponse(status: 204) }
        work.delete(Person.fixture(id: 7, mentorID: 8))
        work.delete(Person.fixture(id: 8, mentorID: 7))
        try await work.save()
        #expect(bench.writes == ["DELETE /people/7", "DELETE /people/8"])
    }

    @Test func onlyChangedFieldsAreSent() async throws {
        try bench.post("A")
        try bench.post("B")
        var posts = try await work.fetch(bench.studio.posts)
        var theirs = posts[0]
        theirs.summary = "Theirs"
        try mock.update(theirs)
        posts[0].done = true
        for post in posts { work.update(post) }
        #expect(bench.pending == ["update Post 1"])
        try await work.save()
        #expect(bench.patches == [["done": true]])
        #expect(try mock.records(Post.self).first?.summary == "Theirs")
    }

    @Test func anEditIsComparedWithTheStoreOrElseTheServer() async throws {
        var (held, unseen) = (try bench.post("A"), try bench.post("B"))
        let live = bench.store.object(bench.studio.posts, held.id)
        try await live.load()
        (held.done, unseen.done) = (true, true)
        work.update(held)
        work.update(unseen)
        #expect(live.value?.done == false)
        try await work.save()
        #expect(bench.patches == [["done": true], ["done": true]] && live.value?.done == true)
        #expect(mock.requests.filter { $0.request.method == .get }.map(\.request.path) == ["/posts/1", "/posts/2"])
    }

    @Test func editsOfOneRecordShareARequest() async throws {
        let post = try bench.post("A")
        work.update(post) { $0.title = "B" }
        work.update(post) { $0.title = "A" }
        #expect(!work.hasChanges)
        work.update(post) { $0.title = "C" }
        var copy = post
        copy.done = true
        work.update(copy, from: post)
        try await work.save()
        #expect(bench.patches == [["title": "C", "done": true]])
    }

    @Test func independentRequestsRunSideBySideUpToTheBound() async throws {
        let clock = bench.slowDown()
        let bounded = bench.store.unitOfWork(maximumRequests: 3)
        let inserts = (1...5).map { bounded.insert(Album.Draft(name: "\($0)")) }
        let save = Task { try await bounded.save() }
        await clock.waitForSleepers(3)
        #expect(inserts.map(\.state) == [.saving, .saving, .saving, .pending, .pending] && bounded.isSaving)
        bench.speedUp(clock)
        try await save.value
        #expect(try mock.records(Album.self).count == 5 && !bounded.isSaving)
    }

    @Test func rollbackAndDiscardSendNothing() async throws {
        let post = try bench.post("A")
        let author = work.insert(Person.Draft(name: "Ida"))
        let child = work.insert(after: author) { Post.Draft(title: "Hi", authorID: $0.id) }
        work.insert(after: child) { Comment.Draft(body: "x", postID: $0.id) }
        work.update(post, after: author) { $0.authorID = $1.id }
        work.update(post) { $0.done = true }
        work.delete(author)
        #expect(bench.pending == ["update Post 1"] && child.state == .discarded)
        work.delete(post)
        work.update(post) { $0.title = "Too late" }
        #expect(bench.pending == ["delete Post 1"])
        work.rollback()
        try await work.save()
        #expect(mock.requests.isEmpty)

        work.insert(after: author) { Post.Draft(title: "Orphan", authorID: $0.id) }
        #expect(try await bench.failedSave().description.contains("after 'insert Person', which was discarded"))
    }

    @Test func scopesKeepRecordsApart() async throws {
        let (left, right) = (bench.studio.tickets(project: "left"), bench.studio.tickets(project: "right"))
        let first = work.insert(Ticket.Draft(subject: "One"), in: left)
        let second = work.insert(in: right, after: first) { Ticket.Draft(subject: "See \($0.subject)") }
        try await work.save()
        work.update(try #require(first.record), in: left) { $0.subject = "Changed" }
        #expect(try await work.fetch(right).map(\.subject) == ["See One"])
        work.delete(second)
        try await work.save()
        #expect(try mock.records(Ticket.self, scope: ["project": "left"]).map(\.subject) == ["Changed"])
        #expect(try mock.records(Ticket.self, scope: ["project": "right"]).isEmpty)
    }

    @Test func liveListsFollowASave() async throws {
        let old = try bench.post("Old")
        let list = bench.store.list(bench.studio.posts, Post.Query(done: false))
        try await list.load()
        work.delete(old)
        work.insert(Post.Draft(title: "New", authorID: 1))
        #expect(list.items.map(\.title) == ["Old"])
        try await work.save()
        #expect(list.items.map(\.title) == ["New"])
    }

    @Test func changesMadeDuringASaveWaitForTheNext() async throws {
        let post = try bench.post("A")
        let clock = bench.slowDown()
        work.update(post) { $0.title = "B" }
        let album = work.insert(Album.Draft(name: "Brief"))
        let save = Task { try await work.save() }
        await clock.waitForSleepers(2)
        work.update(post) { $0.title = "A" }
        work.delete(album)
        bench.speedUp(clock)
        try await save.value
        #expect(work.pendingChanges.map(\.kind) == [.update, .delete])
        try await work.save()
        #expect(bench.patches == [["title": "B"], ["title": "A"]])
        #expect(try mock.records(Album.self).isEmpty && !work.hasChanges)
    }

    @Test func overlappingSavesSendEachChangeOnce() async throws {
        work.insert(Album.Draft(name: "One"))
        let saves = (1...3).map { _ in Task { try await work.save() } }
        for save in saves { try await save.value }
        #expect(bench.writes == ["POST /albums"])
    }

    @Test func aUnitOfWorkIsFreed() async throws {
        var own: UnitOfWork? = bench.store.unitOfWork()
        weak let weakWork = own
        weak let weakInsert = own?.insert(Album.Draft(name: "One"))
        #expect(weakInsert != nil)
        own = nil
        #expect(weakWork == nil && weakInsert == nil)
    }
}
