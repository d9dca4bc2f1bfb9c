import Foundation
import RestGenRuntime
import Testing

@testable import RestGenLive

/// A record store that counts its transactions, and can be made to fail.
private final class WatchedStore: RESTRecordStore {
    struct Fault: Error {}

    let base: RESTMemoryStore = RESTMemoryStore()
    let state: Locked<(fails: Bool, applies: Int, usedMainThread: Bool)> = Locked((false, 0, false))

    var bytes: Int {
        base.collections().flatMap { base.records(in: $0, offset: 0, limit: .max) }
            .reduce(0) { $0 + $1.key.utf8.count + $1.value.description.utf8.count }
    }

    func record(_ key: String, in collection: String) throws -> JSONValue? { try checked.record(key, in: collection) }
    func count(in collection: String) throws -> Int { try checked.count(in: collection) }
    func collections() throws -> [String] { try checked.collections() }

    func records(in collection: String, offset: Int, limit: Int) throws -> [(key: String, value: JSONValue)] {
        try checked.records(in: collection, offset: offset, limit: limit)
    }

    func apply(_ changes: [RESTRecordChange]) throws {
        try checked.apply(changes)
        state.withLock { $0.applies += 1 }
    }

    private var checked: RESTMemoryStore {
        get throws {
            try state.withLock { state in
                state.usedMainThread = state.usedMainThread || Thread.isMainThread
                if state.fails { throw Fault() }
                return base
            }
        }
    }
}

@MainActor
struct CacheTests {
    private let store: WatchedStore = WatchedStore()

    /// A cache as after a restart, which writes only when it is flushed.
    private func open(bytes: Int = 1_000_000, version: String = "", at seconds: Double = 1000) -> LiveCache {
        let table = CacheTable(
            store: store, maximumBytes: bytes, maximumAge: .seconds(60), version: version,
            now: { Date(timeIntervalSince1970: seconds) })
        return LiveCache(table, delay: .seconds(3600))
    }

    private func keep(_ value: JSONValue, for key: String) async {
        let cache = open()
        cache.write(value, for: key)
        await cache.flush()
    }

    @Test func writesAreSeenAtOnceAndShareATransactionOffTheMainThread() async {
        let cache = open()
        for number in 0..<100 { cache.write(.string("\(number)"), for: "key \(number % 10)") }
        cache.write(nil, for: "key 0")
        cache.write(1, for: "\u{E9}")
        cache.write(2, for: "e\u{301}")
        #expect(await [cache.read("key 9"), cache.read("key 0")] == ["99", nil])
        await cache.flush()
        let next = open()
        #expect(await [next.read("key 9"), next.read("key 0"), next.read("\u{E9}")] == ["99", nil, 1])
        #expect(store.state.withLock { $0.applies == 1 && !$0.usedMainThread })
    }

    @Test func theLeastRecentlyUsedGoFirstAcrossRestarts() async {
        let value = JSONValue.string(String(repeating: "x", count: 1000))
        for key in ["a", "b", "c"] { await keep(value, for: key) }
        let reader = open()
        _ = await reader.read("a")
        await reader.flush()
        let writer = open(bytes: 4500)
        writer.write(value, for: "d")
        writer.write(.string(String(repeating: "x", count: 5000)), for: "too large")
        await writer.flush()
        var kept: [String] = []
        for key in ["a", "b", "c", "d", "too large"] where await open().read(key) != nil { kept.append(key) }
        #expect(kept == ["a", "c", "d"])

        for number in 0..<200 { writer.write(["quoted": .string("\"\(number)\"")], for: "\(number)") }
        await writer.flush()
        #expect((3000...4500).contains(store.bytes))
    }

    @Test func anOldEntryOrAnotherVersionIsAMiss() async {
        await keep(1, for: "key")
        #expect(await open(at: 1060).read("key") == 1)
        #expect(
            await [open(at: 1061).read("key"), open(at: 0).read("key"), open(version: "2").read("key")] == [
                nil, nil, nil,
            ])
        let later = open(version: "2")
        await later.flush()
        #expect(store.base.collections().isEmpty)
    }

    @Test(
        arguments: [CacheTable.entries, CacheTable.index],
        [JSONValue.null, ["sum", "2"], [-1, 1000, 1], [9e99, 1, 1]])
    func aDamagedEntryIsAMiss(collection: String, damage: JSONValue) async {
        await keep(1, for: "key")
        let names = store.base.records(in: CacheTable.entries, offset: 0, limit: .max).map(\.key)
        store.base.apply(names.map { .put(damage, key: $0, in: collection) })
        let cache = open()
        #expect(await cache.read("key") == nil)
        await cache.flush()
        #expect(store.base.count(in: CacheTable.entries) == 0)
        await keep(3, for: "key")
        #expect(await open().read("key") == 3)
    }

    @Test func aNewerFormatIsAMiss() async throws {
        await keep(1, for: "key")
        var header = try #require(store.base.record("header", in: CacheTable.index)?.object)
        header["format"] = 3
        store.base.apply([.put(.object(header), key: "header", in: CacheTable.index)])
        #expect(await open().read("key") == nil)
    }

    @Test func aFailedWriteLeavesNoOlderValueBehind() async {
        await keep(1, for: "key")
        let cache = open()
        #expect(await cache.read("key") == 1)
        store.state.withLock { $0.fails = true }
        #expect(await open().read("key") == nil)
        cache.write(2, for: "key")
        await cache.flush()
        store.state.withLock { $0.fails = false }
        #expect(await cache.read("key") == nil)
        await cache.flush()
        #expect(await open().read("key") == nil)
    }

    @Test(arguments: [false, true]) func clearingDropsWaitingWritesAndSparesOtherCollections(fails: Bool) async throws {
        store.base.apply([.put(1, key: "mine", in: "other")])
        await keep(1, for: "stored")
        let cache = open()
        cache.write(2, for: "waiting")
        store.state.withLock { $0.fails = fails }
        #expect(((try? await cache.clear()) == nil) == fails)
        store.state.withLock { $0.fails = false }
        #expect(await [cache.read("stored"), cache.read("waiting")] == [nil, nil])
        await cache.flush()
        #expect(store.base.collections() == ["other"])
    }

    @Test(arguments: [
        (0, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"),
        (55, "9f4390f8d30c2dd92ec9f095b65e2b9ae9b0a925a5258e241c9f1e910f734318"),
        (56, "b35439a4ac6f0948b6d6f9e3c6af0f5f590ce20f1bde7090ef7970686ec6738a"),
        (1000, "41edece42d63e8d9bf515a9ba6932e1c20cbc9f5a5d134645adb5db1b9737ea3"),
    ]) func theHashIsSHA256(length: Int, digest: String) {
        #expect(SHA256.digest(of: String(repeating: "a", count: length)) == digest)
    }
}

/// These tests have one account.
extension LiveCache {
    fileprivate func read(_ key: String) async -> JSONValue? { await read(key, of: ["ada"]) }
    fileprivate func write(_ value: JSONValue?, for key: String) { write(value, for: key, of: ["ada"]) }
}
