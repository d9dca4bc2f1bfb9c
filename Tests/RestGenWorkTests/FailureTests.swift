import Foundation
import RestGenLive
import RestGenMock
import Testing

@MainActor
struct FailureTests {
    let bench: Bench
    var work: UnitOfWork { bench.work }
    var mock: MockServer { bench.mock }

    init() throws { bench = try Bench() }

    @Test func theErrorSaysWhatWasSavedAndTheRestStaysPending() async throws {
        let author = work.insert(Person.Draft(name: "Ida"))
        let post = work.insert(after: author) { Post.Draft(title: "", authorID: $0.id) }
        work.insert(after: post) { Comment.Draft(body: "x", postID: $0.id) }
        work.insert(Album.Draft(name: "Apart"))
        let error = try await bench.failedSave()
        #expect(Set(error.saved.map(\.description)) == ["insert Person", "insert Album"])
        #expect(error.failures.map { ($0.error as? RESTError)?.fieldErrors.keys.first } == ["title"])
        #expect(error.skipped.map(\.description) == ["insert Comment"])
        #expect(error.description.hasPrefix("saved 2 of 4 changes; insert Post failed: POST "))
        #expect(bench.pending == ["insert Post", "insert Comment"] && post.error is RESTError)

        #expect(work.replace(post, with: Post.Draft(title: "Hi", authorID: try #require(author.record).id)))
        #expect(!work.replace(author, with: Person.Draft(name: "Too late")))
        try await work.save()
        #expect(
            bench.writes.sorted() == ["POST /albums", "POST /comments", "POST /people", "POST /posts", "POST /posts"])
    }

    @Test(arguments: ["{\"id\":", ""]) func aStoredCreateIsFetchedAndNotRepeated(body: String) async throws {
        mock.handle(.create, of: Album.self) { request, next in
            var response = try await next(request)
            response.body = Data(body.utf8)
            return response
        }
        mock.failNext(AlbumRoute.get(id: 1), status: 503, times: body.isEmpty ? 2 : 1)
        let album = work.insert(Album.Draft(name: "One"))
        work.insert(after: album) { Photo.Draft(name: "Sea", albumID: $0.id) }
        for _ in 1...2 {
            #expect(try await bench.failedSave().saved.isEmpty && album.state == .unread)
            work.retry(album)
        }
        try await work.save()
        #expect(bench.writes == ["POST /albums", "POST /photos"])
    }

    @Test func aStoredCreateWithoutAKeyWaitsToBeResolved() async throws {
        mock.handle(.create, of: Album.self) { request, next in
            RESTResponse(status: try await next(request).status, body: Data("OK".utf8))
        }
        let album = work.insert(Album.Draft(name: "One"))
        work.insert(after: album) { Photo.Draft(name: "Sea", albumID: $0.id) }
        _ = try await bench.failedSave()
        #expect(try await bench.failedSave().description.contains("its key is unknown"))
        work.resolve(album, as: try #require(try await work.fetch(bench.studio.albums).first))
        try await work.save()
        #expect(bench.writes == ["POST /albums", "POST /photos"])
    }

    @Test(arguments: [MockFailure.timeout, .droppedConnection, .status(504)])
    func aCreateWithNoAnswerIsRepeatedOnlyOnRequest(failure: MockFailure) async throws {
        mock.failNext(failure, method: .post)
        let album = work.insert(Album.Draft(name: "One"))
        _ = try await bench.failedSave()
        #expect(try await bench.failedSave().description.contains("may have stored"))
        #expect(album.state == .uncertain && bench.writes.count == 1)
        work.retry(album)
        try await work.save()
        #expect(try mock.records(Album.self) == [album.record])
    }

    @Test func aCreateThatNeverLeftIsRepeated() async throws {
        struct Offline: RESTTransport {
            func send(_ request: RESTRequest) async throws -> RESTResponse { throw RESTError(.offline, "no network") }
        }
        let album = work.insert(Album.Draft(name: "One"), in: StudioClient(transport: Offline()).albums)
        _ = try await bench.failedSave()
        #expect(album.state == .pending)
    }

    @Test func updatesAndDeletesAreRepeatedAfterATimeout() async throws {
        let (kept, gone) = (try bench.post("A"), try bench.post("B"))
        work.update(kept) { $0.done = true }
        work.delete(gone)
        mock.failNext(.timeout, times: 2)
        #expect(try await bench.failedSave().failures.count == 2)
        try mock.delete(gone)
        try await work.save()
        #expect(try mock.records(Post.self).map(\.done) == [true] && !work.hasChanges)
    }

    @Test func aResourceWithFewActionsSavesWhatItCan() async throws {
        mock.handle(.create, of: Event.self) { request, next in
            RESTResponse(status: 201, headers: try await next(request).headers)
        }
        let event = work.insert(Event.Draft(name: "Opening"))
        try await work.save()
        #expect(try mock.records(Event.self) == [event.record])
        work.delete(event)
        #expect((try await bench.failedSave().failures.first?.error as? RESTError)?.kind == .invalidRequest)
    }

    @Test(arguments: [false, true]) func aRequestUnderWayEndsAfterACancelOrRollback(cancels: Bool) async throws {
        let clock = bench.slowDown()
        let album = work.insert(Album.Draft(name: "One"))
        work.insert(after: album) { Photo.Draft(name: "Sea", albumID: $0.id) }
        let save = Task { try await work.save() }
        await clock.waitForSleepers(1)
        if cancels { save.cancel() } else { work.rollback() }
        bench.speedUp(clock)
        if cancels {
            await #expect(throws: CancellationError.self) { try await save.value }
        } else {
            try await save.value
        }
        #expect(album.state == .saved && bench.writes == ["POST /albums"])
        #expect(bench.pending == (cancels ? ["insert Photo"] : []))
    }

    @Test func savingUntilItWorksStoresEachRecordOnce() async throws {
        for number in 1...10 {
            let album = work.insert(Album.Draft(name: "\(number)"))
            let photo = work.insert(after: album) { Photo.Draft(name: $0.name, albumID: $0.id) }
            work.insert(after: photo) { Print.Draft(size: number, photoID: $0.id) }
        }
        mock.fail(share: 0.4, with: .status(429))
        for _ in 1...100 where work.hasChanges { try? await work.save() }
        #expect(bench.writes.count > 30 && !work.hasChanges)
        #expect(try mock.records(Print.self).map(\.size).sorted() == Array(1...10))
        #expect(try mock.records(Album.self).count == 10 && mock.records(Photo.self).count == 10)
    }
}
