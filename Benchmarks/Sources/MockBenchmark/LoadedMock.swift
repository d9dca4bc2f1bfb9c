import Foundation
import RestGenMock

/// A mock with many notes, a hundred in each folder.
struct LoadedMock {
    struct Figure: Codable {
        let label: String
        let value: Double
    }

    private static let turns: Int = 101

    private let mock: MockServer
    private let count: Int

    init(count: Int, store: any RESTRecordStore) throws {
        (mock, self.count) = (try MockServer(DeskFixtures.blueprint, store: store), count)
    }

    /// Loads the records, and then times each kind of request.
    func figures() async throws -> [Figure] {
        let data = records()
        let load = try await Stopwatch.microseconds { try mock.insert(collections: data) }
        var figures = [
            Figure(label: "loading, ms", value: load / 1000), Figure(label: "peak memory, MiB", value: Self.peakMemory),
        ]
        func time(_ label: String, turns: Int = Self.turns, _ work: (Int) async throws -> Void) async throws {
            figures.append(Figure(label: label + ", µs", value: try await Stopwatch.median(of: turns, work)))
        }
        let cursor = try await send(.get, "/notes/feed?size=\(count - 50)").headers["X-Next"] ?? ""
        try await time("one record") { try await send(.get, "/notes/\(id($0))") }
        try await time("the first page") { try await page("/notes", $0) }
        try await time("a page near the end") { try await page("/notes?page=\(count / 25 - 1)", $0) }
        try await time("a cursor near the end") { try await page("/notes/feed?cursor=\(cursor)", $0) }
        for (label, target) in [
            ("a nested page", "/folders/50/notes?page=2"), ("a filtered page", "/notes?done=true&page=9"),
            ("a sorted page", "/notes?sort=-rank&page=9"),
        ] {
            try await time("\(label), the first time", turns: 1) { _ in try await page(target, Self.turns) }
            try await time(label) { try await page(target, $0) }
        }
        try await time("create, the first time", turns: 1) { _ in
            try await send(.post, "/notes", note(2 * count, id: nil))
        }
        try await time("create") { try await send(.post, "/notes", note(count + $0, id: nil)) }
        try await time("update") { try await send(.patch, "/notes/\(id($0))", #"{"rank":\#($0),"done":true}"#) }
        try await time("delete") { try await send(.delete, "/notes/\(id($0))") }
        return figures
    }

    private static var peakMemory: Double {
        var usage = rusage()
        #if canImport(Darwin)
            getrusage(RUSAGE_SELF, &usage)
            return Double(usage.ru_maxrss) / 0x1p20
        #else
            getrusage(RUSAGE_SELF.rawValue, &usage)
            return Double(usage.ru_maxrss) / 0x1p10
        #endif
    }

    /// The keys below 11 are the fixtures'.
    private func id(_ turn: Int) -> Int { 11 + turn * 7919 % count }

    private func note(_ number: Int, id: Int?) -> String {
        let key = id.map { #""id":\#($0),"# } ?? ""
        return #"{\#(key)"title":"Note \#(number)","text":"Some forty letters of text, as in a note","#
            + #""done":\#(number % 2 == 0),"rank":\#(number * 7919 % count),"folderId":\#(11 + number % (count / 100))}"#
    }

    private func records() -> Data {
        let folders = (0..<count / 100).map { #"{"id":\#(11 + $0),"name":"Folder"}"# }.joined(separator: ",")
        let notes = (0..<count).map { note($0, id: 11 + $0) }.joined(separator: ",")
        return Data(#"{"folders":[\#(folders)],"notes":[\#(notes)]}"#.utf8)
    }

    /// Each turn names another host, so that no reply comes from the mock's cache.
    private func page(_ target: String, _ turn: Int) async throws {
        let response = try await send(.get, target, host: "turn\(turn).localhost")
        guard response.body.count > 25 * 100 else { fatalError("\(target) is not a full page") }
    }

    @discardableResult
    private func send(_ method: RESTMethod, _ target: String, _ body: String = "", host: String = "localhost")
        async throws -> RESTResponse
    {
        guard let url = URL(string: "http://" + host + target) else { fatalError("\(target) is not a URL") }
        let response = try await mock.transport.send(RESTRequest(method: method, url: url, body: Data(body.utf8)))
        guard response.isSuccess else { fatalError("\(method) \(target) got \(response.status): \(response.text)") }
        return response
    }
}
