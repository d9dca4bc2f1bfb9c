import Foundation
import RestGenLive
import RestGenMock
import RestGenTestSupport
import Testing

/// A disk as one launch sees it. Once that has died, nothing more of it lands.
final class MortalStore: RESTRecordStore {
    struct Dead: Error {}

    private let disk: RESTMemoryStore
    private let state: Locked<Bool> = Locked(false)

    init(_ disk: RESTMemoryStore) { self.disk = disk }

    var isDead: Bool { state.withLock { $0 } }

    func die() { state.withLock { $0 = true } }
    func record(_ key: String, in collection: String) -> JSONValue? { disk.record(key, in: collection) }
    func count(in collection: String) -> Int { disk.count(in: collection) }
    func collections() -> [String] { disk.collections() }

    func records(in collection: String, offset: Int, limit: Int) -> [(key: String, value: JSONValue)] {
        disk.records(in: collection, offset: offset, limit: limit)
    }

    func apply(_ changes: [RESTRecordChange]) throws {
        try state.withLock { if $0 { throw Dead() } else { disk.apply(changes) } }
    }
}

private protocol Tagged: RESTResource, RESTRouted {
    var tag: String { get }
    var a: String { get set }
    var b: String { get set }
}

extension FieldSite: Tagged {}
extension FieldVisit: Tagged {}
extension FieldProbe: Tagged {}

/// Two devices that write at random. Every tag and every edited value is unique, so the server's log can be checked.
@MainActor private final class Simulation {
    @MainActor private struct Launch {
        let disk: MortalStore
        let device: Device
        let sites: LiveList<FieldSite>
        let visits: LiveList<FieldVisit>
        let probes: LiveList<FieldProbe>

        var lists: [LiveSource] { [sites, visits, probes] }
    }

    /// What the server has done: each value that it took, with the one that it replaced, and the tag of each create.
    private struct Log {
        var replaced: [String: [String]] = [:]
        var rows: [String: JSONValue] = [:]
        var made: [String] = []
        var faults: SeededGenerator
        var isCalm: Bool = false
    }

    private let mock: MockServer
    private let disks: [RESTMemoryStore] = [RESTMemoryStore(), RESTMemoryStore()]
    private let log: Locked<Log>
    private var launches: [Launch] = []
    private var random: SeededGenerator
    private var count: Int = 0
    /// The acknowledged tags and values that the server must have had, and the values that each may replace.
    private var owed: Set<String> = []
    private var mayReplace: [String: Set<String>] = [:]
    private var deleted: Set<String> = []
    private var valuesOf: [String: [String]] = [:]

    init(seed: UInt64) throws {
        (mock, random) = (try MockServer(FieldFixtures.blueprint), SeededGenerator(seed: seed))
        log = Locked(Log(faults: SeededGenerator(seed: ~seed)))
        launches = try disks.map(launch)
    }

    func run() async throws -> [String] {
        for _ in 0..<14 { try await step(Int.random(in: 0...1, using: &random)) }
        log.withLock { $0.isCalm = true }
        for side in 0...1 { try await drain(side) }
        var faults: [String] = []
        let (made, replaced) = log.withLock { ($0.made, $0.replaced) }
        faults += owed.filter { !made.contains($0) && replaced[$0] == nil }.map { "\($0) was lost" }
        faults += made.filter { tag in made.count { $0 == tag } > 1 }.map { "\($0) was made twice" }
        faults += replaced.filter { $1.count > 1 }.map { "\($0.key) was set twice" }
        faults += replaced.filter { !Set($1).isSubset(of: (mayReplace[$0] ?? []).union(["new"])) }.map {
            "\($0) overwrote \($1)"
        }
        for launch in launches {
            for list in launch.lists { try await list.reload() }
            let stored = try (
                mock.records(FieldSite.self), mock.records(FieldVisit.self), mock.records(FieldProbe.self)
            )
            if (launch.sites.items, launch.visits.items, launch.probes.items) != stored {
                faults.append("a device differs from the server")
            }
            let tags = stored.0.map(\.tag) + stored.1.map(\.tag) + stored.2.map(\.tag)
            faults += deleted.filter(tags.contains).map { "\($0) was not deleted" }
            launch.disk.die()
        }
        let requests = mock.requests.filter { $0.request.method != .get }.map {
            "\($0.request.method) \($0.request.path) \($0.request.json ?? .null)"
        }
        return faults.isEmpty ? [] : faults + requests
    }

    private func launch(_ store: RESTMemoryStore) throws -> Launch {
        let disk = MortalStore(store)
        let device = try Device(mock, disk: disk)
        device.connect { [log] request, server in
            let fault = log.withLock {
                $0.isCalm ? 99 : Int.random(in: 0..<(request.method == .get ? 40 : 14), using: &$0.faults)
            }
            if fault == 0 { disk.die() }
            if disk.isDead || fault == 1 { throw URLError(.networkConnectionLost) }
            if fault == 2 { throw URLError(.notConnectedToInternet) }
            if fault == 3 { return RESTResponse(status: 503) }
            let response = try await server.send(request)
            if request.method != .get, response.isSuccess, let row = try? JSONValue(json: response.body) {
                Self.note(row, of: request, in: log)
            }
            if fault == 4 { disk.die() }
            if fault == 4 || fault == 5 { throw URLError(.timedOut) }
            return fault == 6 ? RESTResponse(status: 500) : response
        }
        let (store, field) = (device.store, device.field)
        return Launch(
            disk: disk, device: device, sites: store.list(field.sites), visits: store.list(field.visits),
            probes: store.list(field.probes))
    }

    private nonisolated static func note(_ row: JSONValue, of request: RESTRequest, in log: Locked<Log>) {
        log.withLock { log in
            let tag = row["tag"]?.string ?? ""
            let old = log.rows[tag]
            if request.method == .post {
                // The mock's answer to a repeated idempotency key has the first record's id.
                guard row["id"] == nil || row["id"] != old?["id"] else { return }
                log.made.append(tag)
            }
            let sent = request.body.flatMap { try? JSONValue(json: $0) }
            for name in ["a", "b"] where row[name] != old?[name] || request.method == .patch && sent?[name] != nil {
                if let value = row[name]?.string, !value.isEmpty {
                    log.replaced[value, default: []].append(old?[name]?.string ?? "new")
                }
            }
            log.rows[tag] = row
        }
    }

    private func step(_ side: Int) async throws {
        let choice = Int.random(in: 0..<12, using: &random)
        if choice == 0 || launches[side].disk.isDead {
            launches[side].disk.die()
            launches[side] = try launch(disks[side])
            for list in launches[side].lists { try? await list.load() }
        }
        let now = launches[side]
        let (store, field) = (now.device.store, now.device.field)
        count += 1
        let word = "\(side)-\(count)"
        do {
            switch choice {
            case 1: try await store.create(field.sites, FieldSite.Draft(tag: word))
            case 2:
                try await store.create(
                    field.visits,
                    FieldVisit.Draft(tag: word, siteID: now.sites.snapshot?.randomElement(using: &random)?.id))
            case 3: try await store.create(field.probes, FieldProbe.Draft(tag: word))
            case 4, 5: return try await change(now.sites, word, side)
            case 6: return try await change(now.visits, word, side)
            case 7: return try await change(now.probes, word, side)
            default:
                await now.device.outbox.send()
                for list in now.lists { try? await list.reload() }
                return
            }
            owed.insert(word)
        } catch is MortalStore.Dead {}
    }

    private func change<Model: Tagged>(_ list: LiveList<Model>, _ word: String, _ side: Int) async throws {
        guard let object = list.objects.randomElement(using: &random), let old = object.value else { return }
        if old.tag.hasPrefix("\(side)-"), Int.random(in: 0..<5, using: &random) == 0 {
            try await object.delete()
            deleted.insert(old.tag)
            return owed.subtract([old.tag] + (valuesOf[old.tag] ?? []))
        }
        let place: WritableKeyPath<Model, String> = Int.random(in: 0..<3, using: &random) == 0 ? \.b : \.a
        let base = old[keyPath: place]
        // It may be merged with this device's own edit before it, and then replaces what that one would have.
        let isOwn = base.hasPrefix("\(side)-")
        mayReplace[word] = Set([base]).union(isOwn ? mayReplace[base] ?? [] : [])
        try await object.edit { $0[keyPath: place] = word }.value
        if isOwn { owed.remove(base) }
        if !deleted.contains(old.tag) { owed.insert(word) }
        valuesOf[old.tag, default: []].append(word)
    }

    /// Sends everything, and decides as a careful user would who can look at the server.
    private func drain(_ side: Int) async throws {
        for _ in 0..<30 {
            if launches[side].disk.isDead { launches[side] = try launch(disks[side]) }
            let outbox = launches[side].device.outbox
            await outbox.send()
            guard !outbox.entries.isEmpty else { return }
            for entry in outbox.entries where entry.state != .waiting {
                let records: [(any Tagged)?] = [
                    entry.record(as: FieldSite.self), entry.record(as: FieldVisit.self),
                    entry.record(as: FieldProbe.self),
                ]
                let mine = try #require(records.compactMap { $0 }.first)
                let row = log.withLock { $0.rows[mine.tag] }
                switch entry.state {
                case .uncertain:
                    if let site = try mock.records(FieldSite.self).first(where: { $0.tag == mine.tag }) {
                        try await outbox.resolve(entry, as: site)
                    } else if let probe = try mock.records(FieldProbe.self).first(where: { $0.tag == mine.tag }) {
                        try await outbox.resolve(entry, as: probe)
                    } else if row != nil {
                        // It arrived, and its twin in a list has been deleted since.
                        owed.subtract(valuesOf[mine.tag] ?? [])
                        try await outbox.discard(entry)
                    } else {
                        try await outbox.retry(entry)
                    }
                case .conflict:
                    let values = entry.conflictingFields.map { $0 == "a" ? mine.a : mine.b }
                    let isNew = !values.isEmpty && log.withLock { log in values.allSatisfy { log.replaced[$0] == nil } }
                    for (name, value) in zip(entry.conflictingFields, values) {
                        let theirs = row?[name]?.string ?? ""
                        for later in valuesOf[mine.tag] ?? []
                        where later == value || mayReplace[later]?.contains(value) == true {
                            mayReplace[later]?.insert(theirs)
                        }
                    }
                    if !isNew { owed.subtract(values) }
                    try await outbox.resolve(entry, isNew ? .keepMine : .keepTheirs)
                default:
                    // The only thing that the server refuses here is a visit to a site that has been deleted.
                    try #require(mine is FieldVisit && entry.kind == .create, "\(entry): \(entry.message ?? "")")
                    owed.subtract([mine.tag] + (valuesOf[mine.tag] ?? []))
                    try await outbox.discard(entry)
                }
            }
        }
        Issue.record("the outbox does not drain: \(launches[side].device.outbox.entries)")
    }
}

@MainActor @Suite(.timeLimit(.minutes(30))) struct OutboxSimulationTests {
    @Test func noAcknowledgedWriteIsLostOrAppliedTwice() async throws {
        for seed in 0..<(ProcessInfo.processInfo.environment["RESTGEN_SEEDS"].flatMap { UInt64($0) } ?? 100) {
            let faults = try await Simulation(seed: seed).run()
            #expect(faults == [], "seed \(seed)")
        }
    }
}
