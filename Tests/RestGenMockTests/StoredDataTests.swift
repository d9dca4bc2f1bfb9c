import Foundation
import RestGenMock
import RestGenSQLite
import RestGenTestSupport
import Testing

@Suite struct StoredDataTests {
    private func schema(_ fields: String, more: String = "") -> String {
        "resources: {Cat: {fields: {\(fields)}, fixtures: [{id: 1, name: Tom}]}\(more)}"
    }

    private func contents(of store: any RESTRecordStore) throws -> [[JSONValue]] {
        try store.collections().map { try store.records(in: $0, offset: 0, limit: .max).map(\.value) }
    }

    @Test func fixturesAreSeededOnceAndKeysAreNotReused() throws {
        let store = RESTMemoryStore()
        try MockServer(yaml: schema("name: string"), store: store).call("DELETE /cats/1")
        let reopened = try MockServer(yaml: schema("name: string"), store: store)
        #expect(try reopened.call("GET /cats").text == "[]")
        #expect(try reopened.call("POST /cats", #"{"name":"Kit"}"#).json["id"] == 2)
    }

    @Test func twoMocksOnOneFileKeepEachOthersWrites() throws {
        let file = URL.temporaryDirectory.appending(path: "shared-\(UUID()).sqlite")
        defer {
            for suffix in ["", "-wal", "-shm"] { try? FileManager.default.removeItem(atPath: file.path + suffix) }
        }
        let mocks = try (0..<2).map { _ in
            try MockServer(yaml: schema("name: string"), store: RESTSQLiteStore(url: file))
        }
        DispatchQueue.concurrentPerform(iterations: 2) { side in
            for number in 0..<50 { _ = try? mocks[side].call("POST /cats", #"{"name":"\#(side) \#(number)"}"#) }
        }
        #expect(try mocks[0].call("GET /cats").json.array?.count == 101)
    }

    @Test func anOlderSchemasDataOpensAndNothingIsLost() throws {
        let store = RESTMemoryStore()
        try MockServer(yaml: schema("name: string, age: int?"), store: store).call("PATCH /cats/1", #"{"age":3}"#)
        let newer = try MockServer(
            yaml: schema(
                "name: string, lives: {type: int, default: 9}",
                more: ", Toy: {fields: {}, belongsTo: {cat: Cat}, fixtures: 2}"), store: store)
        #expect(try newer.call("GET /cats/1").text == #"{"id":1,"name":"Tom","lives":9}"#)
        #expect(try newer.records(of: "Toy").count == 2)
        #expect(
            try MockServer(yaml: schema("name: string, age: int?"), store: store).call("GET /cats/1").json["age"] == 3)
    }

    @Test(arguments: [
        ("resources: {Cat: {fields: {name: int}}}", "Cat 1: 'name' must be a whole number"),
        ("resources: {Cat: {fields: {name: string, age: int}}}", "Cat 1: 'age' is required"),
        ("resources: {Cat: {key: name, fields: {name: string}}}", "was not its key"),
        ("resources: {Cat: {path: /:home/cats, fields: {name: string}}}", "placeholders"),
    ])
    func dataThatNoLongerFitsIsRefusedAndLeftAlone(yaml: String, reason: String) throws {
        let store = RESTMemoryStore()
        _ = try MockServer(yaml: schema("name: string"), store: store)
        let before = try contents(of: store)
        #expect(
            #expect(throws: MockError.self) { try MockServer(yaml: yaml, store: store) }?.description.contains(reason)
                == true)
        #expect(try contents(of: store) == before)
    }

    /// A store as format 1 lays it out. It must open in every later release.
    @Test(arguments: [1, 2]) func aStoreHasAFormat(format: Int) throws {
        let store = RESTMemoryStore()
        store.apply([
            .put(
                ["format": .number(JSONNumber(format)), "schema": "other", "seeded": ["Cat"]], key: "header",
                in: "$restgen"),
            .put(7, key: "key:Cat", in: "$restgen"), .put(["id": 4, "name": "Old"], key: "4", in: "Cat"),
        ])
        let mock = try? MockServer(yaml: schema("name: string"), store: store)
        #expect(try mock?.call("GET /cats").text == (format == 1 ? #"[{"id":4,"name":"Old"}]"# : nil))
        #expect(try mock?.call("POST /cats", #"{"name":"New"}"#).json["id"] == (format == 1 ? 8 : nil))
    }

    @Test func randomOperationsGiveTheSameRepliesOnBothStores() throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("restgen-\(UUID())/mock.db")
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        defer { try? FileManager.default.removeItem(at: file.deletingLastPathComponent()) }
        let mocks = try [MockServer.desk(), MockServer.desk(store: RESTSQLiteStore(url: file))]
        var random = SeededGenerator(seed: 6)
        var statuses: Set<Int> = []
        for step in 0..<500 {
            let (id, other) = (
                Int.random(in: 1...(3 + step / 25), using: &random), Int.random(in: 0...9, using: &random)
            )
            let operations = [
                ("POST /folders", #"{"name":"f\#(other)"}"#), ("POST /folders/\(id)/notes", #"{"title":"n\#(other)"}"#),
                ("POST /notes", #"{"title":"t","rank":"\#(other - 1)"}"#), ("POST /notes/\(id)/pins", "{}"),
                ("POST /pins/\(id)/seals", "{}"),
                ("PATCH /notes/\(id)", #"{"folderId":\#(other),"done":true}"#), ("DELETE /notes/\(id)", ""),
                ("DELETE /folders/\(id)", ""),
                ("DELETE /seals/\(id)", ""), ("GET /notes?sort=-rank,title", ""), ("GET /pins", ""),
                ("POST /projects/p\(other % 2)/tickets", #"{"subject":"\#(id)"}"#),
            ]
            let (line, body) = try #require(operations.randomElement(using: &random))
            let replies = try mocks.map { try $0.call(line, body) }
            try #require(
                replies[0].status == replies[1].status && replies[0].text == replies[1].text, "\(step): \(line)")
            statuses.insert(replies[0].status)
        }
        #expect(statuses == [200, 201, 204, 404, 409, 422])
    }
}
