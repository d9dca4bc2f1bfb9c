import Foundation
import RestGenMock
import Testing

@Suite struct ListTests {
    @Test(
        arguments: [
            ("id=1&id=3", [1, 3]), ("tags=x", [1, 2]), ("done=true&tags=x", [2]), ("rank=9", [2]),
            ("due=2024-01-01T12%3A00%3A00%2B01%3A00", [1]),
            ("sort=title", [2, 3, 1]), ("sort=rank", [2, 1, 3]), ("sort=-due,title", [3, 2, 1]),
        ] as [(String, [Int])])
    func filtersAndSortsByValueNotBySpelling(query: String, ids: [Int]) throws {
        let mock = try MockServer.desk()
        try mock.insert(
            [
                ["title": "c", "tags": ["x"], "rank": "10", "due": "2024-01-01T11:00:00Z"],
                ["title": "a", "tags": ["y", "x"], "rank": "9", "done": true, "due": "2024-01-01T10:00:00-05:00"],
                ["title": "b"],
            ], into: "Note")
        #expect(try mock.call("GET /notes?" + query).column("id").map(\.int) == ids)
    }

    @Test func unknownParametersCanBeIgnored() throws {
        let mock = try MockServer.desk()
        mock.ignoresUnknownParameters = true
        #expect(try mock.call("GET /notes?colr=red").status == 200)
    }

    private func five(_ conventions: String) throws -> MockServer {
        try MockServer(
            yaml:
                "{api: {baseURL: 'https://a.example/v2', \(conventions)}, resources: {Row: {fields: {n: int?}, fixtures: 5}}}"
        )
    }

    @Test func linksKeepTheBasePathAndTheQuery() throws {
        let response = try five("pagination: {style: link, size: n}").call("GET /v2/rows?n=2&page=2")
        let link = { "<http://localhost/v2/rows?n=2&page=\($0 as Int)>; rel=\"\($1 as String)\"" }
        #expect(response.column("id") == [3, 4] && response.headers["X-Total-Count"] == "5")
        #expect(
            response.headers["Link"]
                == [link(1, "first"), link(1, "prev"), link(3, "next"), link(3, "last")].joined(separator: ", "))
    }

    @Test func djangosPagesAreDjangos() throws {
        let mock = try five("style: django, pagination: {pageSize: 2}")
        let last = try mock.call("GET /rows/?page=3")
        #expect(
            last.json["count"] == 5 && last.json["next"] == .null
                && last.json["previous"] == "http://localhost/rows/?page=2")
        #expect(last.column("id", at: "results") == [5])
        #expect(
            try ["4", "9223372036854775807", "0", "x"].map { try mock.call("GET /rows/?page=\($0)").status } == [
                404, 404, 400, 400,
            ])
    }

    @Test func anOffsetAndAStatedEndAreKept() throws {
        let mock = try five(
            "envelope: {many: rows}, pagination: {style: offset, more: meta.more, total: {header: X-All}}")
        let response = try mock.call("GET /rows?offset=3&limit=9223372036854775807")
        #expect(
            response.column("id", at: "rows") == [4, 5] && response.json["meta"] == ["more": false]
                && response.headers["X-All"] == "5")
    }

    @Test func pagesCountFromZeroAndSayWhichIsTheLast() throws {
        let mock = try five(
            "envelope: {many: rows}, pagination: {style: page, first: 0, last: last, pages: of, pageSize: 2}")
        let replies = try [0, 2].map { try mock.call("GET /rows?page=\($0)") }
        #expect(replies.map { $0.column("id", at: "rows") } == [[1, 2], [5]])
        #expect(replies.map { $0.json["last"] } == [false, true] && replies[0].json["of"] == 3)
    }

    @Test func aRouteThatDeclaresItsPageIsNotSaidToIgnoreIt() throws {
        let mock = try MockServer(
            yaml:
                "routes: {find: {route: GET /n, query: {page: int?, q: string?}, returns: list<int>, pagination: page}}"
        )
        let response = try mock.call("GET /n?page=1&q=a")
        #expect(response.headers["Mock-Ignored-Parameters"] == "q")
    }

    @Test func aSearchIsPagedByItsBodyInsideItsOwnReply() throws {
        let mock = try MockServer(
            yaml: """
                routes:
                  search:
                    route: POST /search
                    body: {fields: {page: int?, size: int?}}
                    returns: {fields: {hits: list<int>, nextPage: string, took: int}}
                    example: {hits: [1, 2, 3], nextPage: x, took: 7}
                    pagination: {style: page, size: size, in: body, next: nextPage, items: hits}
                """)
        #expect(try mock.call("POST /search", #"{"size":2}"#).json == ["hits": [1, 2], "nextPage": "2", "took": 7])
        #expect(
            try mock.call("POST /search", #"{"size":2,"page":2}"#).json == ["hits": [3], "nextPage": "", "took": 7])
    }

    @Test func aCursorSurvivesDeletesBeforeIt() throws {
        let mock = try five("envelope: {many: data}, pagination: {style: cursor, next: meta.after, pageSize: 2}")
        let cursor = try #require(mock.call("GET /rows").json["meta"]?["after"]?.string)
        try mock.call("DELETE /rows/1")
        #expect(try mock.call("GET /rows?cursor=\(cursor)").column("id", at: "data") == [3, 4])
        #expect(try mock.call("GET /rows?cursor=nonsense").status == 400)
    }

    @Test func aCursorMayBeTheLastRecordsKey() throws {
        let mock = try five(
            "envelope: {many: data}, pagination: {style: cursor, cursor: after, next: 'data[-1].id', more: has_more, pageSize: 2}"
        )
        let response = try mock.call("GET /rows?after=2")
        #expect(response.column("id", at: "data") == [3, 4] && response.json["has_more"] == true)
    }

    @Test func aPlainPageReadsNoMoreThanItselfFromAnyStore() throws {
        let store = CountingStore(hasRevision: false)
        let mock = try MockServer(
            yaml: "resources: {Row: {fields: {n: int?}, fixtures: 300, pagination: page}}", store: store)
        let reads = try ["GET /rows?page=3", "GET /rows/200"].map { line in try store.reads { try mock.call(line) } }
        #expect(reads == [25, 1])
    }

    @Test func errorsTakeTheSchemasShape() throws {
        let mock = try five(
            "error: {fields: {error: {fields: {code: int, message: string, link: url?}}}}, fieldErrors: {at: faults, field: source.name, message: why}"
        )
        #expect(
            try mock.call("GET /rows/9").json == ["error": ["code": 404, "message": "there is no Row with the id 9"]])
        let faults = try mock.call("POST /rows", #"{"n":true}"#).json["faults"]
        #expect(faults == [["source": ["name": "n"], "why": "must be a whole number that fits 64 bits"]])
    }

    @Test func aCursorSurvivesTheDeleteOfItsWholePage() throws {
        let mock = try five("envelope: {many: data}, pagination: {style: cursor, next: meta.after, pageSize: 2}")
        let cursor = try #require(mock.call("GET /rows").json["meta"]?["after"]?.string)
        for id in 1...2 { try mock.call("DELETE /rows/\(id)") }
        #expect(try mock.call("GET /rows?cursor=\(cursor)").column("id", at: "data") == [3, 4])
    }

    @Test func aFilterWithAnOperatorIsRefusedNotIgnored() throws {
        #expect(try MockServer.desk().call("GET /notes?rank[gt]=1").status == 400)
        #expect(try MockServer.desk().call("GET /notes?rank[]=1").status == 200)
    }

    @Test func existsDoesNotHideALiteralRouteFromHEAD() throws {
        #expect(try MockServer.desk().call("HEAD /notes/recent").status == 200)
        #expect(try MockServer.desk().call("HEAD /notes/99").status == 404)
    }

    @Test func noRecordIsTooDeepForItsList() throws {
        let mock = try MockServer(yaml: "resources: {Cat: {fields: {notes: json}}}")
        let statuses = try [190, 191, 255].map { depth in
            let notes = String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
            return try mock.call("POST /cats", #"{"notes":\#(notes)}"#).status
        }
        #expect(statuses == [201, 422, 422])
        #expect(try mock.call("GET /cats").column("id") == [1])
    }
}
