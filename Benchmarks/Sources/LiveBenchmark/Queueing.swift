import Foundation
import RestGenLive
import RestGenSQLite

/// Gives each new note the next key, once it is switched on.
private final class Counter: RESTTransport, @unchecked Sendable {
    private let lock: NSLock = NSLock()
    private var made: Int?

    var count: Int { lock.withLock { made ?? 0 } }

    func connect() { lock.withLock { made = 0 } }

    func send(_ request: RESTRequest) async throws -> RESTResponse {
        let id = lock.withLock {
            made = made.map { $0 + 1 }
            return made
        }
        guard let id else { throw URLError(.notConnectedToInternet) }
        return RESTResponse(
            status: 201,
            body: try Note(id: id, title: "", done: false, rank: 0).updated(with: request.body ?? Data()).jsonData())
    }
}

@MainActor func measureQueueing() async throws {
    print(
        "\n| Writes | Queueing, s | Sending, s | Both, by the wall clock | Both in CPU time, over 1,000's |\n|---|---|---|---|---|"
    )
    var first: Double?
    for count in [1000, 10_000] {
        let file = URL.temporaryDirectory.appending(path: "restgen-benchmark-\(UUID())")
        try FileManager.default.createDirectory(at: file, withIntermediateDirectories: false)
        defer { try? FileManager.default.removeItem(at: file) }
        let (server, outbox) = (
            Counter(), try Outbox(store: RESTSQLiteStore(url: file.appending(path: "outbox")), account: "ada")
        )
        let desk = DeskClient(transport: server)
        let (store, start, wall) = (LiveStore(desk.client, outbox: outbox), clock(), ContinuousClock.now)
        for rank in 0..<count { try await store.create(desk.notes, Note.Draft(title: "Note", done: false, rank: rank)) }
        let queued = clock()
        server.connect()
        await outbox.send()
        guard server.count == count, store.outbox?.entries.isEmpty == true else {
            print("The writes were not each sent once")
            exit(1)
        }
        let times = [queued - start, clock() - queued].map { Double($0) / Double(CLOCKS_PER_SEC) }
        first = first ?? times[0] + times[1]
        let figures = times + [(ContinuousClock.now - wall) / .seconds(1), (times[0] + times[1]) / (first ?? 1)]
        print("| \(count) |", String(format: "%.2f | %.2f | %.1f | %.1f |", arguments: figures))
    }
}
