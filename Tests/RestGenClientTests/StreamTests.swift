import Foundation
import RestGenRuntime
import RestGenStubServer
import RestGenTestSupport
import Testing

private let events: String = "text/event-stream"

private func reply(_ pieces: [Data], type: String = events, isCut: Bool = false) -> RESTResponse {
    let sequence = AsyncThrowingStream<Data, any Error> { continuation in
        for piece in pieces { continuation.yield(piece) }
        continuation.finish(throwing: isCut ? URLError(.networkConnectionLost) : nil)
    }
    return RESTResponse(status: 200, headers: ["Content-Type": type], content: RESTBody(sequence))
}

/// Answers each connection with the next text, and then with 204.
private func server(_ texts: String..., type: String = events, isCut: Bool = false) -> StubTransport {
    let script = StubBox(texts[...])
    return StubTransport { _ in
        script.withLock { $0.popFirst() }.map { reply([Data($0.utf8)], type: type, isCut: isCut) }
            ?? RESTResponse(status: 204)
    }
}

/// The items, and then the kind of the error if there is one.
private func outcome<Item>(of stream: RESTStream<Item>) async throws -> [String] {
    var seen: [String] = []
    do {
        for try await item in stream { seen.append("\(item)") }
    } catch let error as RESTError {
        seen.append("\(error.kind)")
    }
    return seen
}

private func numbers(_ transport: StubTransport, _ route: RESTEndpoint = endpoint) async throws -> [String] {
    try await outcome(of: transport.client.stream(route) as RESTStream<Int>)
}

@Suite(.timeLimit(.minutes(5))) struct StreamTests {
    @Test(arguments: 0..<12) func itemsAreTheSameWhereverTheBytesAreSplit(seed: UInt64) async throws {
        var random = SeededGenerator(seed: seed)
        let words = ["a", "é👩‍🌾", " b", "data: x", ":", "\u{2028}", "{\"", "\\", "\u{FEFF}"]
        let items = (0..<4).map { _ in
            (0..<Int.random(in: 1...3, using: &random)).compactMap { _ in words.randomElement(using: &random) }
        }
        let end = ["\n", "\r\n", "\r"][Int(seed % 3)]
        let json = try items.map { String(decoding: try $0.joined(separator: "\n").jsonData(), as: UTF8.self) }
        let texts = [
            events: items.map { ": note" + end + $0.map { "data: " + $0 + end }.joined() + "other: 1" + end + end }
                .joined(),
            "application/x-ndjson": json.joined(separator: seed % 2 == 0 ? "\n" : "\r\n\r\n"),
            "application/json-seq": json.map { "\u{1E}\($0)\n" }.joined(),
        ]
        for (type, text) in texts {
            let bytes = Data(((seed < 6 ? "\u{FEFF}" : "") + text).utf8)
            for pieces in (0...bytes.count).map({ [bytes[..<$0], bytes[$0...]] }) + [bytes.map { Data([$0]) }] {
                let stream: RESTStream<String> = StubTransport { _ in reply(pieces, type: type) }.client.stream(
                    endpoint)
                try #require(
                    try await stream.collect() == items.map { $0.joined(separator: "\n") },
                    "\(type) at \(pieces[0].count)")
            }
        }
    }

    @Test(arguments: [
        (events, "data: 1\n\ndata: [DONE]\n\ndata: 2\n\n", ["1"]), (events, "data: 1\n\ndata: [DONE]", ["1"]),
        (events, "data: 1\n\ndata: 2", ["1", "transport"]), (events, "data: 1\n\ndata: 2\n", ["1", "transport"]),
        (events, "data: 1\n\n: bye", ["1"]),
        (events, "data:\n\nevent: ping\ndata: {}\n\nevent: ping\ndata: 7\n\n", ["7"]),
        (events, "data: 1\n\nevent: error\ndata: {}\n\ndata: 2\n\n", ["1", "decoding"]),
        ("application/jsonl", "1\n2", ["1", "transport"]), ("application/jsonl", "1\n[2,", ["1", "transport"]),
        ("application/json-seq", "\u{1E}1\n\u{1E}2\u{1E}3\n", ["1", "decoding"]),
        ("application/json", "1\n2\n", ["1", "2"]), ("text/html", "1\n", ["decoding"]),
    ]) func howAStreamEnds(type: String, text: String, expected: [String]) async throws {
        let transport = server(text, "data: 9\n\n", type: type)
        #expect(try await numbers(transport) == expected)
        #expect(transport.requests.withLock { $0.count } == 1)
    }

    @Test func aTextOfASequenceMaySpanLines() async throws {
        let transport = server("\u{1E}{\n \"code\": \"}\\\"\"\n}\n\u{1E}{\"code\":\"b\"}", type: "application/json-seq")
        #expect(
            try await (transport.client.stream(endpoint) as RESTStream<Problem>).collect().map(\.code) == ["}\"", "b"])
    }

    @Test func eventsHaveTheirIDsAndNames() async throws {
        let transport = server("id: é\nevent: a\ndata: 1\n\nid: x\0\ndata: 2\n\nid\ndata: 3\n\n")
        var seen: [[String?]] = []
        for try await event in (transport.client.stream(endpoint) as RESTStream<Int>).events {
            seen.append([event.id, event.name])
        }
        #expect(seen == [["é", "a"], ["é", nil], [nil, nil]])
        #expect(transport.requests.withLock { $0.count } == 1)
    }

    @Test(
        arguments: [
            "id: 3\ndata: 4\n\n", "data: 3\n\nid: 3\ndata: 4\n\n", "id: 2\ndata: 2\n\ndata: 3\n\nid: 3\ndata: 4\n\n",
            "data: 0\n\nid: 1\ndata: 1\n\nid: 2\ndata: 2\n\ndata: 3\n\nid: 3\ndata: 4\n\n",
            "data: 0\n\nid: 2\ndata: 2\n\ndata: 3\n\ndata: 4\n\n",
        ], [false, true]) func nothingComesTwiceWhereverTheServerStartsAgain(second: String, isCut: Bool) async throws
    {
        let first = "retry: 1\ndata: 0\n\nid: 1\ndata: 1\n\nid: 2\ndata: 2\n\ndata: 3\n\nid: 8\ndata: 8"
        let transport = server(first, second, isCut: isCut)
        #expect(try await numbers(transport) == ["0", "1", "2", "3", "4"])
        #expect(transport.requests.withLock { $0.prefix(2).map { $0.headers["Last-Event-ID"] } } == [nil, "2"])
    }

    @Test func newEventsUnderOldIDsAreDelivered() async throws {
        #expect(
            try await numbers(server("retry: 1\nid: 1\ndata: 1\n\n", "id: 1\ndata: 2\n\nid: 2\ndata: 3\n\n")) == [
                "1", "2", "3",
            ])
    }

    @Test func aReplayLongerThanWhatIsRememberedIsPassedOver() async throws {
        let text = "retry: 1\n" + (0..<140_000).map { "id: \($0)\ndata: \($0)\n\n" }.joined()
        let stream: RESTStream<Int> = server(text, text + "id: z\ndata: 140000\n\n").client.stream(endpoint)
        #expect(try await stream.collect().elementsEqual(0...140_000))
    }

    @Test func aPostOrAStreamWithoutIDsIsNotStartedAgain() async throws {
        #expect(try await numbers(server("id: 1\ndata: 1\n\n", "data: 2\n\n"), endpoint.post("a")) == ["1"])
        #expect(
            try await numbers(server("id: 1\ndata: 1\n\n", "data: 2\n\n", isCut: true), endpoint.post("a")) == [
                "1", "transport",
            ])
        #expect(try await numbers(server("data: 1\n\n", "data: 2\n\n", isCut: true)) == ["1", "transport"])
    }

    @Test(arguments: [(503, 1, ["1", "2"]), (503, 9, ["1", "status"]), (403, 1, ["1", "status"])])
    func aRefusalOfANewConnection(status: Int, times: Int, expected: [String]) async throws {
        let count = StubBox(0)
        let transport = StubTransport { _ in
            count.withLock { $0 += 1 }
            return switch count.withLock({ $0 }) {
            case 1: reply([Data("retry: 1\nid: 1\ndata: 1\n\n".utf8)])
            case 2: throw URLError(.cannotConnectToHost)
            case ...(2 + times): RESTResponse(status: status)
            default: reply([Data("id: 2\ndata: 2\n\ndata: [DONE]\n\n".utf8)])
            }
        }
        #expect(try await numbers(transport) == expected)
    }

    @Test(arguments: [(events, ""), (events, "\ndata: "), ("application/jsonl", ""), ("application/json-seq", "\n[")])
    func anItemPastTheLimitIsAnError(type: String, joint: String) async throws {
        let piece = Data((joint + String(repeating: "[", count: 1 << 20)).utf8)
        let stream: RESTStream<Int> = StubTransport { _ in reply(Array(repeating: piece, count: 17), type: type) }
            .client.stream(endpoint)
        #expect(try await failure { try await stream.collect() }.description.contains("larger than 16 MiB"))
    }

    @Test func aPluginThatKnowsOnlyBytesKeepsTheStream() async throws {
        struct Rebuilding: RESTPlugin {
            func intercept(_ request: RESTRequest, next: Next) async throws -> RESTResponse {
                let reply = try await next(
                    RESTRequest(method: request.method, url: request.url, headers: request.headers))
                return RESTResponse(status: reply.status, headers: reply.headers, body: reply.body)
            }
        }
        let transport = server("data: 1\n\n")
        let plugins: [any RESTPlugin] = [RESTETagPlugin(), RESTLoggingPlugin(.bodies) { _ in }, Rebuilding()]
        #expect(
            try await outcome(of: transport.client.with(plugins: plugins).stream(endpoint) as RESTStream<Int>) == ["1"])
        #expect(transport.requests.withLock { $0.map(\.reception) } == [.stream])
    }

    @Test func aTransportThatKnowsOnlyBytesServesOne() async throws {
        let transport = StubTransport { _ in RESTResponse("1\n2", headers: ["Content-Type": "application/x-ndjson"]) }
        let stream: RESTStream<Int> = transport.client.stream(endpoint)
        #expect(transport.requests.withLock { $0.isEmpty })
        #expect(try await stream.collect() == [1, 2])
    }
}
