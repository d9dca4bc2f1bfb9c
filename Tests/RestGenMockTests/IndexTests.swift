import Foundation
import RestGenMock
import RestGenSQLite
import RestGenTestSupport
import Testing

@Suite struct IndexTests {
    private static let schema: String = """
        api: {pagination: {style: page, size: size, pageSize: 5}}
        resources:
          Box:
            fields: {label: string?}
            hasMany: {toys: Toy}
          Toy:
            fields: {name: {type: string, unique: true}, rank: int?, tags: {type: list<string>, default: []}}
            belongsTo: {box: {resource: Box, onDelete: cascade}}
            filters: [rank, tags]
            sort: [rank, name]
            routes:
              feed:
                route: GET /toys/feed
                returns: list<Toy>
                pagination: {style: cursor, size: size, pageSize: 5, next: {header: X-Next}}
              since:
                route: GET /toys/since
                returns: list<Toy>
                envelope: data
                pagination: {style: cursor, pageSize: 5, next: "data[-1].id"}
          Like:
            path: /boxes/:boxID/likes
            fields: {who: {type: string, unique: true}}
            belongsTo: {box: {resource: Box, onDelete: cascade}}
          Vote:
            fields: {up: bool?}
            belongsTo: {like: {resource: Like, onDelete: cascade}}
        """

    /// 300 toys, of which the first box has all but the last, and 100 boxes with a like each.
    private func filled(_ store: any RESTRecordStore = RESTMemoryStore()) throws -> MockServer {
        let toys = (1...300).map { #"{"name":"t\#($0)","rank":\#($0 % 3),"boxId":\#($0 == 300 ? 2 : 1)}"# }
        let likes = (1...100).map { #"{"id":\#($0),"who":"me","boxId":\#($0)}"# }
        let boxes = (1...100).map { _ in "{}" }
        let data = [("boxes", boxes), ("toys", toys), ("likes", likes)].map {
            "\"\($0)\":[\($1.joined(separator: ","))]"
        }
        return try MockServer(
            yaml: Self.schema, store: store, data: JSONValue(parsing: "{\(data.joined(separator: ","))}"))
    }

    @Test func noRequestReadsMuchMoreThanItsPage() throws {
        let store = CountingStore()
        let mock = try filled(store)
        let cursor = try #require(mock.call("GET /toys/feed?size=200").headers["X-Next"])
        let requests = [
            ("GET /toys/200", ""), ("GET /toys?page=50", ""), ("GET /boxes/1/toys?page=50", ""),
            ("GET /boxes/2/toys", ""), ("GET /boxes/70/likes", ""), ("GET /boxes/70/likes/70", ""),
            ("GET /toys?rank=1&rank=2&sort=-name&page=9", ""), ("GET /toys?id=7", ""),
            ("GET /toys/feed?cursor=\(cursor)", ""), ("GET /toys/since?cursor=200", ""), ("DELETE /toys/200", ""),
            ("GET /toys/feed?cursor=\(cursor)", ""), ("POST /toys", #"{"name":"new","boxId":1}"#),
            ("PATCH /toys/9", #"{"name":"other"}"#), ("POST /votes", #"{"likeId":70}"#), ("DELETE /boxes/70", ""),
        ]
        for (line, body) in requests {
            var status = 0
            let reads = try store.reads { status = try mock.call(line, body).status }
            #expect(status < 300 && (1...8).contains(reads), "\(line) got \(status) and read \(reads)")
        }
    }

    @Test func aUsedStoreIsReadOnce() throws {
        let store = CountingStore()
        _ = try filled(store)
        let mock = try filled(store)
        let reads = try (1...2).map { page in try store.reads { try mock.call("GET /boxes/1/toys?page=\(page)") } }
        #expect(reads == [306, 6])
    }

    @Test(arguments: [false, true]) func anotherWritersChangesAreSeen(inSQLite: Bool) throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("restgen-\(UUID()).db")
        defer { try? FileManager.default.removeItem(at: file) }
        let memory = RESTMemoryStore()
        let stores: [any RESTRecordStore] =
            inSQLite ? try [RESTSQLiteStore(url: file), RESTSQLiteStore(url: file)] : [memory, memory]
        let (mock, other) = (try filled(stores[0]), try filled(stores[1]))
        #expect(try mock.call("GET /boxes/2/toys").column("id") == [300])
        try other.call("PATCH /toys/5", #"{"boxId":2,"name":"taken"}"#)
        // A write of its own, which needs no index, must not hide the other's.
        try mock.call("POST /boxes", "{}")
        #expect(try mock.call("GET /boxes/2/toys").column("id") == [5, 300])
        #expect(try mock.call("POST /toys", #"{"name":"taken","boxId":1}"#).status == 422)
        try stores[1].apply([.remove(key: "300", in: "Toy")])
        #expect(try mock.call("GET /boxes/2/toys").headers["X-Total-Count"] == "1")
    }

    @Test func keptIndexesAgreeWithFreshOnes() throws {
        let store = RESTMemoryStore()
        let mock = try filled(store)
        let fresh = try filled(CountingStore(base: store, hasRevision: false))
        let lists = [
            "/boxes/1/toys", "/boxes/3/toys", "/toys?sort=-rank", "/boxes/1/toys?sort=rank,-name", "/toys?tags=a",
            "/toys?rank=0&rank=2", "/toys?tags=a&tags=b&rank=1",
        ].map { "GET " + $0 + ($0.contains("?") ? "&" : "?") + "size=999" }
        var random = SeededGenerator(seed: 3)
        for step in 0..<160 {
            let (id, box) = (Int.random(in: 1...310, using: &random), Int.random(in: 1...4, using: &random))
            let tags = ["[]", #"["a"]"#, #"["b","a","a"]"#][id % 3]
            let values = #""rank":\#(step % 4 == 3 ? "null" : "\(step % 4)"),"tags":\#(tags),"boxId":\#(box)}"#
            switch (step, Int.random(in: 0..<4, using: &random)) {
            case (70, _): try mock.call("DELETE /boxes/3")
            case (100, _): try mock.call("DELETE /boxes/1")
            case (120, _): try mock.reset()
            case (_, 0): try mock.call("DELETE /toys/\(id)")
            case (_, 1): try mock.call("POST /toys", #"{"name":"n\#(step)",\#(values)"#)
            default: try mock.call("PATCH /toys/\(id)", "{" + values)
            }
            guard step % 20 == 0 || step == 159 else { continue }
            let differing = try lists.filter { try mock.call($0).body != fresh.call($0).body }
            try #require(differing == [], "at step \(step)")
        }
    }

    @Test(
        arguments: [
            ("", 1...7, [8, 9, 10, 11, 12]), ("", 4...6, [7, 8, 9, 10, 11]), ("rank=1", 4...17, [19, 22, 25, 28, 31]),
            ("sort=-rank", 2...18, [20, 23, 26, 29, 32]),
        ] as [(String, ClosedRange<Int>, [Int])])
    func aCursorOutlivesBothItsNeighbours(query: String, deleted: ClosedRange<Int>, following: [Int]) throws {
        let mock = try filled()
        let cursor = try #require(mock.call("GET /toys/feed?\(query)").headers["X-Next"])
        for id in deleted { try mock.call("DELETE /toys/\(id)") }
        #expect(try mock.call("GET /toys/feed?\(query)&cursor=\(cursor)").column("id").map(\.int) == following)
    }

    @Test func aCursorStaysWhenItsRecordMoves() throws {
        let mock = try filled()
        let cursor = try #require(mock.call("GET /toys/feed?sort=rank").headers["X-Next"])
        try mock.call("PATCH /toys/15", #"{"rank":9}"#)
        #expect(try mock.call("GET /toys/feed?sort=rank&cursor=\(cursor)").column("id") == [18, 21, 24, 27, 30])
        #expect(try mock.call("GET /toys/feed?cursor=\(cursor)").status == 400)
    }

    @Test func aForgottenCursorIsRefused() throws {
        let mock = try filled(CountingStore(hasRevision: false))
        let cursor = try #require(mock.call("GET /toys/feed").headers["X-Next"])
        for id in [4, 5] { try mock.call("DELETE /toys/\(id)") }
        #expect(try mock.call("GET /toys/feed?cursor=\(cursor)").column("id") == [6, 7, 8, 9, 10])
        try mock.call("DELETE /toys/6")
        let refusal = try mock.call("GET /toys/feed?cursor=\(cursor)")
        #expect(refusal.status == 400 && refusal.json.description.contains("the cursor has expired"))
    }

    @Test func aForgottenCursorGoesOnOnlyWhereItsSortValuesTellThePlace() throws {
        let mock = try filled(CountingStore(hasRevision: false))
        let cursor = try #require(mock.call("GET /toys/feed?sort=rank").headers["X-Next"])
        let request = "GET /toys/feed?sort=rank&cursor=\(cursor)"
        try mock.call("DELETE /toys/15")
        try mock.call("PATCH /toys/18", #"{"rank":9}"#)
        #expect(try mock.call(request).status == 400)
        for id in try mock.records(of: "Toy").filter({ $0["rank"] == 0 }).compactMap({ $0["id"]?.int }) {
            try mock.call("DELETE /toys/\(id)")
        }
        #expect(try mock.call(request).column("id") == [1, 4, 7, 10, 13])
    }

    @Test func theLogKeepsTheLastThousandInOrder() throws {
        let mock = try MockServer()
        for _ in 0..<2100 { try mock.call("GET /") }
        #expect(mock.requests.map(\.id) == Array(1101...2100))
    }
}
