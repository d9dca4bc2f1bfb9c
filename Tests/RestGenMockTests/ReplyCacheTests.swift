import Foundation
import RestGenMock
import Testing

@Suite struct ReplyCacheTests {
    private let store: CountingStore = CountingStore()
    private let mock: MockServer
    private let first: RESTResponse

    /// Each test starts with the reply to `GET /rows` kept.
    init() throws {
        mock = try MockServer(
            yaml: "{api: {auth: bearer, pagination: page}, resources: {Row: {fields: {n: int?}, fixtures: 2}}}",
            store: store)
        first = try mock.call("GET /rows")
        try mock.call("GET /rows")
    }

    private func ids() throws -> [JSONValue] { try mock.call("GET /rows").column("id") }

    @Test func aKeptListIsNotReadAndIsLoggedEachTime() throws {
        var again: [RESTResponse] = []
        let reads = try store.reads {
            let known: RESTHeaders = ["If-None-Match": first.headers["ETag"] ?? ""]
            again = try [mock.call("GET /rows", headers: known), mock.call("GET /rows")]
        }
        #expect(reads == 0)
        #expect(again.map(\.status) == [304, 200] && again.map(\.body) == [Data(), first.body])
        #expect(mock.requests.map(\.status) == [200, 200, 304, 200])
    }

    @Test func aListIsKeptFromItsSecondRequest() throws {
        let reads = try (1...3).map { _ in try store.reads { try mock.call("GET /rows?page=1") } }
        #expect(reads == [2, 2, 0])
    }

    @Test func everyChangeOfDataShows() throws {
        try mock.call("POST /rows", "{}")
        #expect(try ids() == [1, 2, 3])
        try mock.insert([["id": 9]], into: "Row")
        #expect(try ids() == [1, 2, 3, 9])
        try store.base.apply([.remove(key: "1", in: "Row")])
        #expect(try ids() == [2, 3, 9])
        try mock.reset()
        #expect(try ids() == [1, 2])
        try mock.drop("Row")
        try mock.add(MockResource("Pet", path: "/rows", fields: [:]))
        #expect(try mock.call("GET /rows").text == "[]")
    }

    @Test func failuresCredentialsAndLatencyComeFirst() throws {
        mock.failNext(status: 503)
        #expect(try mock.call("GET /rows").status == 503)
        mock.credentials = .token("secret")
        #expect(try mock.call("GET /rows").status == 401)
        mock.latency = .seconds(1) ... .seconds(1)
        #expect(mock.immediateOutcome(for: MockRequest(target: "/rows")) == nil)
    }

    @Test func aSerializerRunsEachTimeAndLeavesNoTrace() throws {
        let calls = Locked(0)
        mock.serializer = MockSerializer(list: { _ in
            calls.withLock {
                $0 += 1
                return .number(JSONNumber($0))
            }
        })
        #expect(try [mock.call("GET /rows").text, mock.call("GET /rows").text] == ["1", "2"])
        mock.serializer = MockSerializer()
        #expect(try ids() == [1, 2])
    }

    @Test func aControllerRunsAndLeavesNoTrace() async throws {
        mock.handle(.list, of: "Row") { request, next in
            var response = try await next(request)
            response.body = Data("mine".utf8)
            return response
        }
        let url = try #require(URL(string: "http://localhost/rows"))
        let response = try await mock.transport.send(RESTRequest(url: url))
        #expect(response.text == "mine")
        mock.handle(.list, of: "Row", nil)
        #expect(try ids() == [1, 2])
    }

    @Test func theOriginAndLeniencyArePartOfAReply() async throws {
        let url = try #require(URL(string: "http://other.localhost/rows"))
        let response = try await mock.transport.send(RESTRequest(url: url))
        #expect(response.headers["Link"]?.hasPrefix("<http://other.localhost/") == true)
        let statuses = try [true, true, false].map { isLenient in
            mock.ignoresUnknownParameters = isLenient
            return try mock.call("GET /rows?odd=1").status
        }
        #expect(statuses == [200, 200, 400])
    }

    @Test func mocksOfOneBlueprintShareNoState() throws {
        let mocks = try [1, 1, 2].map { try MockServer(BlogFixtures.blueprint, seed: $0) }
        let before = try mocks.map { try $0.call("GET /posts").text }
        #expect(before[0] == before[1] && before[0] != before[2])
        // The second request is the one whose reply is kept.
        #expect(try mocks.map { try $0.call("GET /posts").text } == before)
        #expect(try mocks[0].call("PATCH /posts/1", #"{"title":"Mine"}"#).status == 200)
        #expect(try mocks[1].call("PATCH /posts/1", #"{"title":"Theirs"}"#).status == 200)
        #expect(try mocks.map { try $0.call("GET /posts").text.contains("Mine") } == [true, false, false])
    }

    @Test func oldRepliesMakeRoom() throws {
        mock.ignoresUnknownParameters = true
        let lines = (0..<100).map { "GET /rows?\($0)=" + String(repeating: "x", count: 5000) }
        for line in lines.flatMap({ [$0, $0] }) { try mock.call(line) }
        let reads = try [lines[99], lines[0]].map { line in try store.reads { try mock.call(line) } }
        #expect(reads == [0, 2])
    }
}
