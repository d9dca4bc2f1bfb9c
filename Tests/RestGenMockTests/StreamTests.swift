import Foundation
import RestGenMock
import Testing

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

@Suite(.timeLimit(.minutes(5))) struct StreamTests {
    enum Front: CaseIterable {
        case transport, session, http
    }

    private let mock: MockServer

    init() throws { mock = try MockServer(RadioFixtures.blueprint) }

    private func client(_ front: Front = .transport) async throws -> RadioClient {
        switch front {
        case .transport: RadioClient(transport: mock.transport)
        case .session:
            RadioClient(
                transport: RESTURLSessionTransport(session: URLSession(configuration: mock.sessionConfiguration)))
        case .http: RadioClient(baseURL: try await mock.listen())
        }
    }

    private func text(_ line: String, _ body: String = "", headers: RESTHeaders = [:]) async throws -> String {
        let words = line.split(separator: " ").map(String.init)
        let url = try #require(URL(string: "http://mock.invalid" + words[1]))
        let request = RESTRequest(method: .init(rawValue: words[0]), url: url, headers: headers, body: Data(body.utf8))
        return String(decoding: try await mock.transport.send(request).content.collect(upTo: 1000), as: UTF8.self)
    }

    @Test(arguments: Front.allCases) func aRouteStreamsItsExampleAndEnds(front: Front) async throws {
        let radio = try await client(front)
        #expect(try await radio.ticks().collect().map(\.n) == [1, 2])
        #expect(mock.requests.map(\.status) == [200, 204])
        #expect(try await radio.ticks().after("1").collect().map(\.n) == [2])
        #expect(try await radio.lines().collect().count == 3)
        #expect(try await radio.words().collect().count == 3)
    }

    @Test func theFormatIsTheOneAccepted() async throws {
        #expect(try await text("GET /ticks") == "retry: 20\n\nid: 1\ndata: {\"n\":1}\n\nid: 2\ndata: {\"n\":2}\n\n")
        #expect(try await text("GET /ticks", headers: ["Accept": "application/x-ndjson"]) == "{\"n\":1}\n{\"n\":2}\n")
        #expect(
            try await text("GET /ticks", headers: ["Accept": "text/html, application/json-seq"])
                == "\u{1E}{\"n\":1}\n\u{1E}{\"n\":2}\n")
        #expect(try mock.call("GET /lines").headers["Content-Type"] == "application/jsonl")
        #expect(try await text("HEAD /ticks").isEmpty)
    }

    @Test(arguments: Front.allCases) func aStreamAndItsTwinEachGetTheirOwnReply(front: Front) async throws {
        let (radio, question) = (try await client(front), RadioQuestion(text: "?", stream: false))
        let recording = RadioRecording(sound: RESTFile(data: Data([1])))
        let wholes = [
            try await radio.ask(question), try await radio.hear(recording), try await radio.sum(),
            try await radio.count(a: "x"),
        ]
        #expect(wholes == [3, 3, 3, 3])
        for stream in [
            radio.askStream(question), radio.hearStream(recording), radio.sumStream(), radio.countStream(b: 1),
        ] {
            #expect(try await stream.collect() == [1, 2])
        }
    }

    @Test func aPlainSessionGetsAllOfAStream() async throws {
        let url = try #require(URL(string: "http://mock.invalid/ticks"))
        let (data, _) = try await URLSession(configuration: mock.sessionConfiguration).data(from: url)
        #expect(try await String(decoding: data, as: UTF8.self) == text("GET /ticks"))
    }

    @Test func aFlagOutweighsAccept() async throws {
        #expect(try await text("POST /ask", #"{"text": "?"}"#, headers: ["Accept": "text/event-stream"]) == "3")
        #expect(try await text("POST /ask", #"{"text": "?", "stream": true}"#).contains("data: 2"))
        #expect(try await text("GET /sum?live=true", headers: ["Accept": "application/json"]).contains("data: 2"))
    }

    @Test(arguments: Front.allCases) func pushedItemsArriveOneByOneAndOutliveACut(front: Front) async throws {
        let ticks = try mock.stream(RadioTick.self, for: "ticks")
        try ticks.send(RadioTick(n: 1), id: "a", name: "early")
        var events = try await client(front).ticks().events.makeAsyncIterator()
        let first = try await events.next()
        #expect(first?.value.n == 1 && first?.id == "a" && first?.name == "early")
        try ticks.send(RadioTick(n: 2), id: "b")
        #expect(try await events.next()?.value.n == 2)
        ticks.cut()
        try ticks.send(RadioTick(n: 3), id: "c")
        try ticks.send(RadioTick(n: 4))
        ticks.finish()
        #expect(
            [try await events.next(), try await events.next(), try await events.next()].map { $0?.value.n } == [
                3, 4, nil,
            ])
        #expect(mock.requests.map { $0.request.headers["Last-Event-ID"] } == [nil, "b", "c"])
        #expect(throws: MockError.self) { try ticks.send(RadioTick(n: 5)) }
    }

    @Test(arguments: Front.allCases) func aCutPostThrowsAfterItsItems(front: Front) async throws {
        let answers = try mock.stream(Int.self, for: "askStream")
        try answers.send(7)
        var items = try await client(front).askStream(RadioQuestion(text: "?")).makeAsyncIterator()
        #expect(try await items.next() == 7)
        answers.cut()
        let error = await #expect(throws: RESTError.self) { try await items.next() }
        #expect(error?.kind == .transport)
    }

    @Test func everyClientGetsEveryItem() async throws {
        let (words, radio) = (try mock.stream(String.self, for: "words"), try await client())
        async let first = radio.words().collect()
        async let second = radio.words().collect()
        for word in ["a", " b\r\nid: 9\n\nc\r"] { try words.send(word) }
        words.finish()
        #expect(try await [first, second] == Array(repeating: ["a", " b\nid: 9\n\nc\n"], count: 2))
    }

    @Test func anIDOrANameCannotAddALine() throws {
        let words = MockStream<String>()
        let error = #expect(throws: MockError.self) { try words.send("a", id: "1\r\ndata: b") }
        #expect(error?.description == #"an event's id cannot hold a line break or a null, as "1\r\ndata: b" does"#)
        #expect(throws: MockError.self) { try words.send("a", name: "x\n") }
    }

    @Test func anEventIsNamedAfterItsVariant() async throws {
        #expect(
            try await text("GET /changes").split(separator: "\n").filter { $0.hasPrefix("event") } == [
                "event: added", "event: word",
            ])
        let changes = try mock.stream(RadioChange.self, for: "changes")
        let sent: [RadioChange] = [.removed(RadioTick(n: 1)), .added(RadioTick(n: 1)), .word("1")]
        for change in sent { try changes.send(change) }
        changes.finish()
        #expect(try await client().changes().collect() == sent)
    }

    @Test func aResourcesStreamHasItsOwnLayoutAndNeedsItsRecord() async throws {
        let (radio, show) = (try await client(), RadioShow(id: 1, title: "News"))
        #expect(try await radio.shows.watch(id: 1).collect().count == 3)
        let peek = try mock.stream(RadioShow.self, for: "peek", of: RadioShow.self)
        try peek.send(show)
        peek.finish()
        #expect(try await text("GET /shows/1/peek").contains(#"data: {"data":{"id":1,"t":"News"}}"#))
        #expect(try await radio.shows.peek(id: 1).collect() == [show])
        let error = await #expect(throws: RESTError.self) { try await radio.shows.peek(id: 2).collect() }
        #expect(error?.status == 404)
    }

    @Test func onlyAStreamRouteCanBeTakenOver() {
        let error = #expect(throws: MockError.self) { try mock.stream(Int.self, for: "ask") }
        #expect(error?.description.hasPrefix("the mock has no stream route 'ask'; it has ") == true)
        #expect(error?.description.contains("'watch' of Show") == true)
    }

    @Test func aControllerAnswersWithAStream() async throws {
        mock.handle("askStream") { request, _ in
            let answer = MockStream<Int>()
            try answer.send(request.json?["text"]?.string?.count ?? 0)
            answer.finish()
            return answer.response(to: request)
        }
        #expect(try await client().askStream(RadioQuestion(text: "four")).collect() == [4])
    }

    @Test(arguments: Front.allCases) func leavingTheLoopLetsGoOfTheSource(front: Front) async throws {
        let (pieces, source) = AsyncStream<Data>.makeStream()
        let (ends, end) = AsyncStream<Void>.makeStream()
        source.onTermination = { _ in end.finish() }
        source.yield(Data("data: a\n\n".utf8))
        let body = RESTBody(pieces.map { $0 })
        mock.handle("words") { _, _ in
            RESTResponse(status: 200, headers: ["Content-Type": "text/event-stream"], content: body)
        }
        let radio = try await client(front)
        let (seen, see) = AsyncStream<String>.makeStream()
        let reader = Task {
            defer { see.finish() }
            for try await word in radio.words() { see.yield(word) }
        }
        try #require(await seen.first { _ in true } == "a")
        reader.cancel()
        for await _ in ends {}
    }

    @Test(arguments: Front.allCases) func aLargeFileIsUploaded(front: Front) async throws {
        let url = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
        try Data(count: 20 << 20).write(to: url)
        defer { try? FileManager.default.removeItem(at: url) }
        mock.handle("upload") { request, _ in try RESTResponse(json: request.body.count) }
        #expect(try await client(front).upload(RESTFile(contentsOf: url)) == 20 << 20)
    }

    @Test func aRequestsSequenceIsRead() async throws {
        var request = RESTRequest(method: .put, url: try #require(URL(string: "http://mock.invalid/file")))
        request.content = RESTBody(
            AsyncStream<Data> {
                for byte: UInt8 in [1, 2] { $0.yield(Data([byte])) }
                $0.finish()
            })
        #expect(
            try await mock.transport.send(request).status == 200 && mock.requests.last?.request.body == Data([1, 2]))
    }

    @Test(
        arguments: [
            ("bytes=2-4", 206, "bytes 2-4/10"), ("bytes=7-", 206, "bytes 7-9/10"), ("bytes=-3", 206, "bytes 7-9/10"),
            ("bytes=-99", 206, "bytes 0-9/10"), ("bytes=9-9223372036854775807", 206, "bytes 9-9/10"),
            ("bytes=10-", 416, "bytes */10"), ("bytes=-0", 416, "bytes */10"), ("bytes=4-2", 200, nil),
            ("bytes=0-1,3-4", 200, nil), ("bytes=--1", 200, nil), ("bytes=-", 200, nil), ("items=1-2", 200, nil),
        ] as [(String, Int, String?)])
    func aFileIsServedByRange(range: String, status: Int, given: String?) throws {
        let reply = try mock.call("GET /file", headers: ["Range": range])
        #expect(reply.status == status && reply.headers["Content-Range"] == given)
    }

    @Test func aRangeOfAnotherVersionGivesTheWholeFile() throws {
        let tag = try #require(try mock.call("GET /file").headers["ETag"])
        #expect(try mock.call("GET /file", headers: ["Range": "bytes=2-4", "If-Range": tag]).text == "234")
        #expect(
            try mock.call("GET /file", headers: ["Range": "bytes=2-4", "If-Range": "\"old\""]).text == "0123456789")
    }
}
