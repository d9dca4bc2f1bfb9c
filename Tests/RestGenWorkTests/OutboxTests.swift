import Foundation
import RestGenLive
import RestGenMock
import RestGenSQLite
import RestGenTestSupport
import Testing

private let losingReplies: Device.Network = { request, server in
    let response = try await server.send(request)
    guard request.method == .get else { throw URLError(.networkConnectionLost) }
    return response
}

@MainActor @Suite(.timeLimit(.minutes(5))) struct OutboxTests {
    let mock: MockServer
    let disk: RESTMemoryStore = RESTMemoryStore()
    let device: Device
    var field: FieldClient { device.field }
    var store: LiveStore { device.store }
    var outbox: Outbox { device.outbox }

    init() throws {
        mock = try MockServer(FieldFixtures.blueprint)
        device = try Device(mock, disk: disk)
    }

    /// A visit that the server has, and the device has loaded.
    func loadedVisit() async throws -> Live<FieldVisit> {
        let visit = store.object(
            field.visits, try mock.insert(FieldVisit.fixture(tag: "v", a: "a", b: "b", siteID: nil)).id)
        device.connect()
        try await visit.load()
        device.disconnect()
        return visit
    }

    @Test func theSameObjectsTakeTheServersKeys() async throws {
        let sites = store.list(field.sites)
        device.connect()
        try await sites.load()
        device.disconnect()
        let site = try await store.create(field.sites, FieldSite.Draft(tag: "s"))
        let provisional = try #require(site.value?.id)
        let visits = site.children(field.visits, by: \.siteID)
        let visit = try await store.create(field.visits, FieldVisit.Draft(tag: "v", siteID: provisional))
        try await visit.edit { $0.a = "edited" }.value
        try await visits.load()
        #expect(
            sites.objects.first === site && visits.items.map(\.a) == ["edited"]
                && visit.parent(field.sites, by: \.siteID) === site)
        #expect(site.hasPendingWrites && outbox.entries.count == 2)

        device.connect()
        await outbox.send()
        try await visits.load()
        #expect(mock.writes == ["POST /sites", "POST /visits"] && outbox.entries.isEmpty && !site.hasPendingWrites)
        #expect(try [site.value] == mock.records(FieldSite.self) && [visit.value] == mock.records(FieldVisit.self))
        #expect(
            visit.value?.siteID == site.value?.id && visits.objects.elementsEqual([visit], by: ===)
                && sites.objects.elementsEqual([site], by: ===))
        #expect(
            store.object(field.sites, provisional) === site && !mock.requests.contains { $0.request.path.contains("-") }
        )
        let late = try await store.create(field.visits, FieldVisit.Draft(tag: "w", siteID: provisional))
        #expect(late.value?.siteID == site.value?.id)
    }

    @Test func writesShowAfterARestartAndAfterAReload() async throws {
        try mock.insert(["a", "b"].map { FieldVisit.fixture(tag: $0, a: "x", siteID: nil) })
        let query = FieldVisit.Query(a: "x", sort: .descending(.tag))
        let list = store.list(field.visits, query)
        device.connect()
        try await list.load()
        device.disconnect()
        let (first, second) = (list.objects[0], list.objects[1])
        try await first.delete()
        try await second.edit { $0.tag = "z" }.value
        try await store.create(field.visits, FieldVisit.Draft(tag: "m", a: "x"))
        try await store.create(field.visits, FieldVisit.Draft(tag: "other", a: "y"))
        #expect(list.items.map(\.tag) == ["z", "m"] && first.isDeleted)
        await device.cache.flush()

        let next = try Device(mock, disk: disk)
        let again = next.store.list(next.field.visits, query)
        try? await again.load()
        #expect(again.items.map(\.tag) == ["z", "m"] && again.isStale)
        next.connect { request, server in
            guard request.method == .get else { throw URLError(.notConnectedToInternet) }
            return try await server.send(request)
        }
        try await again.reload()
        #expect(again.items.map(\.tag) == ["z", "m"] && !again.isStale && !again.isLoading)
    }

    @Test func aListThatWasNeverLoadedIsAnsweredFromTheCache() async throws {
        try mock.insert([("b", "x"), ("c", "y"), ("a", "x")].map { FieldVisit.fixture(tag: $0, a: $1, siteID: nil) })
        device.connect()
        try await store.list(field.visits).load()
        await device.cache.flush()
        let next = try Device(mock, disk: disk)
        let list = next.store.list(next.field.visits, FieldVisit.Query(a: "x", sort: .ascending(.tag)))
        try? await list.load()
        #expect(list.items.map(\.tag) == ["a", "b"] && list.isStale && list.isIncomplete)
        next.connect()
        next.signals.yield(.networkReturned)
        try await until { !list.isIncomplete && !list.isStale }
    }

    @Test func aSignalReloadsOnlyWhatIsObservedAndOld() async throws {
        let (seen, unseen) = (try await loadedVisit(), try await loadedVisit())
        let token = seen.onChange { _ in }
        device.connect()
        device.clock.advance(by: .seconds(61))
        let fresh = try await loadedVisit()
        let other = fresh.onChange { _ in }
        device.connect()
        device.signals.yield(.foreground)
        try await until { mock.requests.count > 3 && !seen.isLoading }
        #expect(
            mock.requests.dropFirst(3).map(\.request.path) == ["/visits/1"] && !unseen.isLoading && !fresh.isLoading)
        withExtendedLifetime((token, other)) {}
    }

    @Test func unsentWritesAreMerged() async throws {
        let visit = try await loadedVisit()
        let edits = [
            visit.edit { $0.a = "1" }, visit.edit { $0.b = "2" }, visit.edit { $0.a = "3" }, visit.edit { $0.b = "b" },
        ]
        #expect(visit.value?.a == "3")
        for edit in edits { try await edit.value }
        let site = try await store.create(field.sites, FieldSite.Draft(tag: "s"))
        try await site.edit { $0.a = "1" }.value
        try await site.delete()
        await device.sync()
        #expect(mock.writes == ["PATCH /visits/1"] && mock.requests.last?.request.json == ["a": "3"] && site.isDeleted)
    }

    @Test func anEditThatPointsToALaterCreateWaitsForIt() async throws {
        let visit = try await store.create(field.visits, FieldVisit.Draft(tag: "v"))
        let site = try await store.create(field.sites, FieldSite.Draft(tag: "s"))
        try await visit.edit { $0.siteID = site.value?.id }.value
        await device.sync()
        #expect(
            mock.writes == ["POST /visits", "POST /sites", "PATCH /visits/1"] && visit.value?.siteID == 1
                && outbox.entries.isEmpty)
    }

    @Test(arguments: ["edit", "replace", "discard"]) func aRefusalHoldsBackWhatDependsOnIt(cure: String) async throws {
        let site = try await store.create(field.sites, FieldSite.Draft(tag: ""))
        let visit = try await store.create(field.visits, FieldVisit.Draft(tag: "held", siteID: site.value?.id))
        try await store.create(field.visits, FieldVisit.Draft(tag: "free"))
        await device.sync()
        #expect(
            device.states == [.refused, .waiting] && outbox.entries[0].fieldErrors.keys.sorted() == ["tag"]
                && outbox.entries[0].status == 422)
        switch cure {
        case "edit": try await site.edit { $0.tag = "s" }.value
        case "replace": try await outbox.replace(outbox.entries[0], with: FieldSite.Draft(tag: "s"), in: field.sites)
        default:
            try await outbox.discard(outbox.entries[0])
            await device.sync()
            #expect(device.states == [.refused] && site.isDeleted && site.value == nil)
            try await visit.edit { $0.siteID = nil }.value
        }
        await device.sync()
        #expect(
            try mock.records(FieldVisit.self).map(\.siteID) == [nil, cure == "discard" ? nil : 1]
                && outbox.entries.isEmpty)
    }

    @Test func aCreateIsRepeatedOnlyWhereThatIsSafe() async throws {
        let site = try await store.create(field.sites, FieldSite.Draft(tag: "s"))
        try await site.edit { $0.a = "1" }.value
        try await store.create(field.visits, FieldVisit.Draft(tag: "v"))
        try await store.create(field.probes, FieldProbe.Draft(tag: "p"))
        await device.sync(losingReplies)
        try await site.edit { $0.b = "2" }.value
        await device.sync()
        #expect(
            mock.writes.filter { $0 != "POST /visits" } == ["POST /sites", "POST /probes"] && mock.writes.count > 3)
        #expect(try device.states == [.uncertain, .waiting] && mock.records(FieldVisit.self).count == 1)
        try await outbox.resolve(outbox.entries[0], as: mock.records(FieldSite.self)[0])
        await device.sync()
        #expect(try mock.records(FieldSite.self) == [site.value] && site.value?.b == "2" && outbox.entries.isEmpty)
    }

    @Test func aNetworkThatLosesEverythingCostsOneUncertainCreate() async throws {
        for tag in ["a", "b", "c"] { try await store.create(field.sites, FieldSite.Draft(tag: tag)) }
        for _ in 0..<3 { await device.sync { _, _ in throw URLError(.timedOut) } }
        #expect(device.states == [.uncertain, .waiting, .waiting])
        try await outbox.retry(outbox.entries[0])
        await device.sync()
        #expect(try mock.records(FieldSite.self).map(\.tag) == ["a", "b", "c"])
    }

    @Test func aLoginPageIsNoSuccess() async throws {
        let visit = try await loadedVisit()
        try await visit.edit { $0.a = "1" }.value
        try await store.create(field.sites, FieldSite.Draft(tag: "s"))
        await device.sync { _, _ in
            RESTResponse(status: 200, headers: ["Content-Type": "text/html"], body: Data("<p>".utf8))
        }
        #expect(device.states == [.waiting, .uncertain])
    }

    @Test(arguments: [OutboxEntry.Resolution.keepMine, .keepTheirs], [false, true])
    func aChangedFieldIsAConflict(resolution: OutboxEntry.Resolution, byRule: Bool) async throws {
        let visit = try await loadedVisit()
        try await visit.edit { ($0.a, $0.b) = ("mine", "also mine") }.value
        try mock.update(FieldVisit(id: 1, tag: "their tag", a: "theirs", b: "b"))
        if byRule { outbox.onConflict = { _ in resolution } }
        await device.sync()
        if !byRule {
            let conflict = try #require(outbox.entries.first?.conflict(as: FieldVisit.self))
            #expect(
                [conflict.base.a, conflict.mine.a, conflict.theirs?.a] == ["a", "mine", "theirs"] && mock.writes.isEmpty
            )
            #expect(outbox.entries[0].conflictingFields == ["a"] && visit.value?.a == "mine")
            try await outbox.resolve(outbox.entries[0], resolution)
            await device.sync()
        }
        let expected = FieldVisit(
            id: 1, tag: "their tag", a: resolution == .keepMine ? "mine" : "theirs", b: "also mine")
        #expect(try mock.records(FieldVisit.self) == [expected] && visit.value == expected)
    }

    @Test func anEditOfARecordThatIsGoneIsAConflict() async throws {
        let visit = try await loadedVisit()
        try await visit.edit { $0.a = "mine" }.value
        try mock.delete(mock.records(FieldVisit.self)[0])
        await device.sync()
        #expect(device.states == [.conflict] && outbox.entries[0].conflict(as: FieldVisit.self)?.theirs == nil)
        await #expect(throws: OutboxError.self) { try await outbox.resolve(outbox.entries[0], .keepMine) }
    }

    @Test func aPutKeepsWhatChangesBetweenItsReadAndItsWrite() async throws {
        try mock.insert(FieldProbe(tag: "p", a: "a", b: "b"))
        let probe = store.object(field.probes, "p")
        device.connect()
        try await probe.load()
        device.disconnect()
        try await probe.edit { $0.a = "mine" }.value
        await device.sync { [mock] request, server in
            if request.method == .put, mock.writes.isEmpty {
                try mock.update(FieldProbe(tag: "p", a: "a", b: "theirs"))
            }
            return try await server.send(request)
        }
        #expect(try mock.records(FieldProbe.self) == [FieldProbe(tag: "p", a: "mine", b: "theirs")])
    }

    @Test func aScopeTakesTheRealKeyAfterARestart() async throws {
        let site = try await store.create(field.sites, FieldSite.Draft(tag: "s"))
        try await store.create(field.tasks(site: "\(site.value?.id ?? 0)"), FieldTask.Draft(title: "t"))
        await (try Device(mock, disk: disk)).sync()
        #expect(mock.writes == ["POST /sites", "POST /sites/1/tasks"])
    }

    @Test func aUnitOfWorkIsQueued() async throws {
        let (visit, work) = (try await loadedVisit(), store.unitOfWork())
        let site = work.insert(FieldSite.Draft(tag: "s"))
        work.update(try #require(visit.value), after: site) { $0.siteID = $1.id }
        try await work.save()
        #expect(visit.value?.siteID == site.record?.id && mock.writes.isEmpty)
        await device.sync()
        #expect(try mock.records(FieldVisit.self).map(\.siteID) == [1])
    }

    @Test func aFileIsKeptWithItsWrite() async throws {
        let (url, bytes) = (
            URL.temporaryDirectory.appending(path: "\(UUID()).png"), Data((0..<1_100_000).map { UInt8($0 % 251) })
        )
        try bytes.write(to: url)
        try await store.create(field.scans, FieldScan.Draft(name: "n", image: RESTFile(contentsOf: url)))
        try FileManager.default.removeItem(at: url)
        let sent = Locked<Data?>(nil)
        await (try Device(mock, disk: disk)).sync { request, server in
            sent.withLock { $0 = request.body }
            return try await server.send(request)
        }
        #expect(sent.withLock { $0?.range(of: Data("image/png\r\n\r\n".utf8) + bytes) } != nil)
        #expect(!disk.collections().contains { $0.contains(".file.") })
    }

    @Test func sendingStartsByItselfAndWaitsAsItIsAsked() async throws {
        mock.failNext(.status(429, headers: ["Retry-After": "600"]))
        device.connect()
        try await store.create(field.sites, FieldSite.Draft(tag: "a"))
        try await until { device.clock.pending.contains { $0 > .seconds(599) } }
        await outbox.send()
        #expect(mock.writes.count == 1)
        device.disconnect()
        var waits: [Duration] = []
        for _ in 0..<3 {
            await device.clock.waitForSleepers()
            waits += device.clock.pending
            device.clock.advance(by: device.clock.pending[0])
        }
        #expect(waits.count == 3 && waits[1] < waits[2])
        await device.clock.waitForSleepers()
        device.connect()
        device.signals.yield(.networkReturned)
        try await until { outbox.entries.isEmpty }
    }

    @Test func a401PausesAndALogOutHidesButKeeps() async throws {
        let site = try await store.create(field.sites, FieldSite.Draft(tag: "a"))
        await device.sync { _, _ in RESTResponse(status: 401) }
        #expect(outbox.isPaused && device.states == [.waiting])
        try await store.clear()
        device.connect()
        device.signals.yield(.networkReturned)
        let list = store.list(field.sites)
        try await list.load()
        #expect(site.snapshot == nil && list.items.isEmpty && device.states == [.waiting] && mock.writes.isEmpty)
        await device.sync()
        #expect(list.items.map(\.tag) == ["a"] && !outbox.isPaused)
        try await store.create(field.sites, FieldSite.Draft(tag: "b"))
        try await store.clear(discardingWrites: true)
        #expect(try Outbox(store: disk, account: "ada").entries.isEmpty)
    }

    @Test func itBelongsToOneServerAndHoldsNoCredential() async throws {
        try await store.create(field.sites, FieldSite.Draft(tag: "a"))
        let other = try Device(mock, disk: disk, baseURL: URL(string: "https://staging.example"))
        await other.sync()
        #expect(try other.states == [] && mock.writes.isEmpty && Outbox(store: disk, account: "ada").entries.count == 1)
        let text = disk.collections().flatMap { disk.records(in: $0, offset: 0, limit: .max) }.map(\.value.description)
            .joined()
        #expect(text.contains("sites") && !text.contains("secret-token"))
    }

    @Test func aDamagedEntryIsSetApartAndALaterFormatRefused() async throws {
        let site = try await store.create(field.sites, FieldSite.Draft(tag: "a"))
        try await store.create(field.visits, FieldVisit.Draft(tag: "child", siteID: site.value?.id))
        try await store.create(field.sites, FieldSite.Draft(tag: "b"))
        let name = try #require(disk.collections().first { $0.hasPrefix("restgen.outbox") })
        let row = disk.records(in: name, offset: 0, limit: 1)[0]
        disk.apply([
            .put(
                [row.value[0] ?? .null, .string(row.value[1]?.string?.replacing("\"a\"", with: "\"c\"") ?? "")],
                key: row.key, in: name)
        ])
        let next = try Device(mock, disk: disk)
        await next.sync()
        #expect(try mock.records(FieldSite.self).map(\.tag) == ["b"] && next.states == [.refused])
        #expect(try Outbox(store: disk, account: "ada").damaged.map { $0.content != nil } == [true])
        disk.apply([.put(["format": 2], key: "head", in: name + ".head")])
        #expect(throws: OutboxError.self) { try Outbox(store: disk, account: "ada") }
    }

    /// An app whose models had other names and fields wrote these rows.
    @Test func entriesOfFormat1AndAnOlderSchemaAreSent() async throws {
        let disk = RESTMemoryStore()
        for row in try JSONValue(
            json: Data(contentsOf: Project.root.appending(path: "Tests/RestGenWorkTests/outbox-format-1.txt"))
        ).array ?? [] {
            disk.apply([.put(row[2] ?? .null, key: row[1]?.string ?? "", in: row[0]?.string ?? "")])
        }
        try mock.insert([FieldProbe(tag: "p", a: "a", b: "kept"), FieldProbe(tag: "q")])
        let device = try Device(mock, disk: disk)
        await device.sync()
        #expect(
            mock.writes == ["POST /sites", "POST /visits", "POST /scans", "PUT /probes/p", "DELETE /probes/q"]
                && device.states == [])
        #expect(mock.requests.first?.request.json == ["tag": "s", "retired": true])
        #expect(
            try mock.records(FieldVisit.self).map(\.siteID) == [1]
                && mock.records(FieldProbe.self) == [FieldProbe(tag: "p", a: "mine", b: "kept")])
    }

    @Test func aWriteThatCannotBeStoredIsThrownAndTakenBack() async throws {
        let broken = MortalStore(RESTMemoryStore())
        let device = try Device(mock, disk: broken)
        let site = try await device.store.create(device.field.sites, FieldSite.Draft(tag: "a"))
        broken.die()
        await #expect(throws: MortalStore.Dead.self) { try await site.edit { $0.a = "lost" }.value }
        #expect(site.value?.a == "")
    }

    @Test func withoutAnOutboxCreateSendsAtOnce() async throws {
        device.connect()
        let site = try await LiveStore(field.client).create(field.sites, FieldSite.Draft(tag: "a"))
        #expect(try [site.snapshot] == mock.records(FieldSite.self) && site.isLoaded && mock.requests.count == 1)
    }
}
