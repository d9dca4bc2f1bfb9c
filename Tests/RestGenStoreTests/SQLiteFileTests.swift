import Foundation
import RestGenSQLite
import RestGenTestSupport
import Testing

@Suite struct SQLiteFileTests {
    private let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    @Test func opensAFileOfVersion1() throws {
        let sql = Project.root.appendingPathComponent("Tests/RestGenStoreTests/version-1.sql")
        try folder.execute(String(contentsOf: sql, encoding: .utf8))
        let store = try RESTSQLiteStore(path: folder.file.path)
        try store.apply([.put(1, key: "5", in: "posts")])
        #expect(try store.record("9", in: "posts") == ["title": "First"])
        #expect(try store.records(in: "posts", offset: 1, limit: 9).map(\.key) == ["2", "5"])
        #expect(try store.count(in: "posts") == 3)
    }

    @Test(arguments: ["x", "{\"posts\": []}", String(repeating: "text ", count: 2000)])
    func refusesAFileThatIsNoDatabase(text: String) throws {
        try Data(text.utf8).write(to: folder.file)
        try expectRefusal(.foreignFile, "not an SQLite database")
    }

    @Test(arguments: ["DELETE", "WAL"]) func refusesAnotherProgramsDatabase(journal: String) throws {
        try folder.execute("PRAGMA journal_mode = \(journal); CREATE TABLE records (a)")
        try expectRefusal(.foreignFile, "not a store of restgen's")
    }

    @Test func refusesANewerFile() throws {
        try fill()
        try folder.execute("PRAGMA user_version = 2")
        try expectRefusal(.newerVersion, "its version is 2")
    }

    @Test func refusesADamagedFile() throws {
        try fill()
        let whole = try Data(contentsOf: folder.file)
        for bytes in [whole.prefix(50), whole.dropLast(8192), whole.dropLast(4096) + Data(repeating: 7, count: 4096)] {
            try bytes.write(to: folder.file)
            try expectRefusal(.damaged, "is damaged")
        }
        try whole.write(to: folder.file)
        try folder.execute("DROP TABLE blocks")
        try expectRefusal(.damaged, "lacks blocks")
    }

    @Test func namesADamagedRecordAndReadsTheOthers() throws {
        try fill()
        try folder.execute("UPDATE records SET value = '' WHERE position = 1")
        let store = try RESTSQLiteStore(url: folder.file)
        let error = #expect(throws: RESTSQLiteError.self) { try store.record("1", in: "x") }
        #expect(error?.reason.hasPrefix("the record \"1\" of \"x\" is damaged") == true)
        #expect(try store.record("2", in: "x") == "value")
    }

    @Test func namesAPathThatCannotBeOpened() throws {
        for path in ["", folder.file.path + "\0", folder.url.path, folder.url.path + "/missing/a"] {
            #expect(#expect(throws: RESTSQLiteError.self) { try RESTSQLiteStore(path: path) }?.kind == .other)
        }
        #expect(try folder.contents().isEmpty)
    }

    @Test func aFailedTransactionChangesNothing() throws {
        try fill()
        let store = try RESTSQLiteStore(url: folder.file)
        let deep = (0..<257).reduce(JSONValue.null) { inner, _ in [inner] }
        #expect(throws: RESTSQLiteError.self) { try store.apply([.removeAll(in: "x"), .put(deep, key: "k", in: "x")]) }
        try store.apply([.put(1, key: "k", in: "x")])
        #expect(try store.count(in: "x") == 1001)
    }

    @Test func storesShareANewFile() async throws {
        try await withThrowingTaskGroup(of: Void.self) { group in
            for index in 0..<4 {
                group.addTask {
                    try await onSmallStack {
                        let store = try RESTSQLiteStore(url: folder.file)
                        for key in 0..<10 { try store.apply([.put(1, key: "\(index) \(key)", in: "x")]) }
                    }
                }
            }
            try await group.waitForAll()
        }
        #expect(try RESTSQLiteStore(url: folder.file).count(in: "x") == 40)
    }

    /// The child prints a byte for each transaction that has returned, and is killed while it goes on writing.
    @Test func acknowledgedWritesSurviveSIGKILL() async throws {
        let shared = try ScratchFolder(name: "of-\(getpid())")
        let store = try RESTSQLiteStore(url: shared.file)
        for _ in 0..<3 {
            let before = try store.count(in: "x")
            let result = await #expect(processExitsWith: .signal(SIGKILL), observing: [\.standardOutputContent]) {
                let folder = FileManager.default.temporaryDirectory.appendingPathComponent(
                    "restgen-store-of-\(getppid())")
                let name = try #require(FileManager.default.contentsOfDirectory(atPath: folder.path).min())
                let store = try RESTSQLiteStore(url: folder.appendingPathComponent(name))
                for round in 0..<10_000 {
                    let first = try store.count(in: "x")
                    try store.apply((first..<first + 50).map { .put("value", key: "\($0)", in: "x") })
                    FileHandle.standardOutput.write(Data([6]))
                    if round == 5 {
                        DispatchQueue.global().asyncAfter(deadline: .now() + 0.003) { kill(getpid(), SIGKILL) }
                    }
                }
            }
            let acknowledged = try #require(result).standardOutputContent.count { $0 == 6 }
            let keys = try RESTSQLiteStore(url: shared.file).records(in: "x", offset: 0, limit: .max).map(\.key)
            #expect(acknowledged > 5 && [acknowledged * 50, acknowledged * 50 + 50].contains(keys.count - before))
            #expect(try keys == (0..<store.count(in: "x")).map(String.init))
        }
    }

    private func fill() throws {
        try RESTSQLiteStore(url: folder.file).apply((0..<1000).map { .put("value", key: "\($0)", in: "x") })
    }

    private func expectRefusal(_ kind: RESTSQLiteError.Kind, _ reason: String) throws {
        let before = try folder.contents()
        let error = try #require(throws: RESTSQLiteError.self) { try RESTSQLiteStore(url: folder.file) }
        #expect(error.kind == kind && error.reason.contains(reason) && error.path == folder.file.path)
        #expect(try folder.contents() == before)
    }
}
