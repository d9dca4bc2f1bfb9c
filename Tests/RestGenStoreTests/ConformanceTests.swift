import Foundation
import RestGenSQLite
import RestGenTestSupport
import Testing

/// What every store must do.
@Suite struct ConformanceTests {
    enum Kind: CaseIterable { case memory, sqlite }

    private let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    @Test(arguments: Kind.allCases) func keepsTheOrderOfFirstPuts(kind: Kind) throws {
        let store = try store(kind)
        try store.apply(["c", "a", "b"].map { .put(1, key: $0, in: "x") })
        try store.apply([.put(2, key: "c", in: "x"), .remove(key: "a", in: "x"), .put(3, key: "a", in: "x")])
        #expect(try page(store, "x", 0, .max) == ["c=2", "b=1", "a=3"])
        #expect(try store.record("c", in: "x") == 2)
        #expect(try store.record("c", in: "y") == nil)
    }

    @Test(arguments: Kind.allCases) func takesAnyBoundsOfAPage(kind: Kind) throws {
        let store = try store(kind)
        try store.apply(["a", "b"].map { .put(1, key: $0, in: "x") })
        #expect(try page(store, "x", 1, .max) == ["b=1"])
        #expect(try page(store, "x", .min, 1) == ["a=1"])
        for (offset, limit) in [(2, 1), (Int.max, Int.max), (0, 0), (0, -1)] {
            #expect(try page(store, "x", offset, limit) == [])
        }
    }

    @Test(arguments: Kind.allCases) func aCollectionExistsOnlyWithRecords(kind: Kind) throws {
        let store = try store(kind)
        try store.apply(["c", "b", "a"].map { .put(.null, key: "k", in: $0) })
        try store.apply([.remove(key: "k", in: "a"), .removeAll(in: "b"), .remove(key: "k", in: "z")])
        #expect(try store.collections() == ["c"])
        #expect(try ["a", "b", "c"].map(store.count) == [0, 0, 1])
    }

    @Test(arguments: Kind.allCases) func theRevisionCountsChanges(kind: Kind) throws {
        let store = try store(kind)
        let first = try #require(try store.revision())
        try store.apply([])
        _ = try page(store, "x", 0, 1)
        #expect(try store.revision() == first)
        try store.apply([.put(1, key: "a", in: "x"), .put(1, key: "b", in: "x")])
        #expect(try store.revision() == first + 1)
    }

    @Test(arguments: Kind.allCases) func comparesAnyTextByItsBytes(kind: Kind) throws {
        let store = try store(kind)
        let names = ["", "\0", "a", "a\0", "a\0b", "A", "\u{E9}", "e\u{301}", "1", "01", "😀", "\u{FEFF}", "');--"]
        try store.apply(names.flatMap { name in names.map { .put([.string(name), .string($0)], key: $0, in: name) } })
        let bytes = names.map { Array($0.utf8) }
        #expect(try store.collections().map { Array($0.utf8) } == bytes.sorted { $0.lexicographicallyPrecedes($1) })
        for name in names {
            #expect(try store.records(in: name, offset: 0, limit: 99).map { Array($0.key.utf8) } == bytes)
            #expect(try names.map { Array((try store.record($0, in: name)?[1]?.string ?? "?").utf8) } == bytes)
        }
    }

    @Test(arguments: Kind.allCases) func keepsEveryDigitAndTheOrderOfKeys(kind: Kind) throws {
        let store = try store(kind)
        for text in [#"{"z":[1.50,123456789012345678901234567890],"a":null}"#, "1.0", #""7""#, "null"] {
            try store.apply([.put(JSONValue(parsing: text), key: "k", in: "x")])
            #expect(try store.record("k", in: "x")?.description == text)
        }
    }

    @Test(arguments: Kind.allCases) func neverShowsHalfOfATransaction(kind: Kind) async throws {
        let store = try store(kind)
        try await withThrowingTaskGroup(of: Void.self) { group in
            for index in 0..<20 {
                group.addTask {
                    try store.apply((0..<10).map { .put(1, key: "\(index) \($0)", in: "x") })
                    #expect(try store.count(in: "x") % 10 == 0)
                }
            }
            try await group.waitForAll()
        }
        #expect(try store.count(in: "x") == 200)
    }

    @Test(arguments: Kind.allCases) func agreesWithAPlainListOnRandomChanges(kind: Kind) throws {
        let store = try store(kind)
        var random = SeededGenerator(seed: 7)
        var model: [String: (keys: [Int], values: [Int: Int])] = ["x": ([], [:]), "y": ([], [:])]
        for round in 0..<40 {
            let name = round % 3 == 0 ? "y" : "x"
            var (keys, values) = try #require(model[name])
            var changes: [RESTRecordChange] = []
            if round == 21 { (keys, values, changes) = ([], [:], [.removeAll(in: name)]) }
            // Growing and shrinking by turns leaves holes, and closes them.
            let removals = round % 16 < 8 ? 0.1 : 0.95
            for step in 0..<500 {
                let key = Int.random(in: 0..<1200, using: &random)
                if Double.random(in: 0..<1, using: &random) < removals {
                    changes.append(.remove(key: "\(key)", in: name))
                    if values.removeValue(forKey: key) != nil {
                        keys.firstIndex(of: key).map { _ = keys.remove(at: $0) }
                    }
                } else {
                    changes.append(.put(.number(JSONNumber(Int64(step))), key: "\(key)", in: name))
                    if values.updateValue(step, forKey: key) == nil { keys.append(key) }
                }
            }
            try store.apply(changes)
            model[name] = (keys, values)
            let all = keys.map { "\($0)=\(values[$0] ?? -1)" }
            #expect(try store.count(in: name) == all.count)
            #expect(try page(store, name, 0, .max) == all)
            for _ in 0..<20 {
                let offset = Int.random(in: 0...all.count + 2, using: &random)
                #expect(try page(store, name, offset, 7) == Array(all.dropFirst(offset).prefix(7)))
            }
        }
    }

    private func store(_ kind: Kind) throws -> any RESTRecordStore {
        kind == .memory ? RESTMemoryStore() : try RESTSQLiteStore(url: folder.file)
    }

    private func page(_ store: any RESTRecordStore, _ name: String, _ offset: Int, _ limit: Int) throws -> [String] {
        try store.records(in: name, offset: offset, limit: limit).map { "\($0.key)=\($0.value)" }
    }
}
