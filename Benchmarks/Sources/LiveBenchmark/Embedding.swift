import Foundation
import RestGenLive

/// Lists `count` cards, of which each `share` have one owner, and renames any owner.
private struct Cards: RESTTransport {
    let count: Int
    let share: Int

    func send(_ request: RESTRequest) async throws -> RESTResponse {
        guard let body = request.body, let id = Int(request.url.lastPathComponent) else {
            let cards = (0..<count).map { Card(id: $0, owner: Owner(id: $0 / share, name: "")) }
            return RESTResponse(status: 200, body: try cards.jsonData())
        }
        return RESTResponse(status: 200, body: try Owner(id: id, name: "").updated(with: body).jsonData())
    }
}

@MainActor func measureEmbedding() async throws {
    print("\n| Records that embed it | 1,000 loaded, µs | 100,000 loaded, µs | Ratio |\n|---|---|---|---|")
    for share in [10, 100] {
        var subjects: [(desk: DeskClient, list: LiveList<Card>)] = []
        for count in [1000, 100_000] {
            let desk = DeskClient(transport: Cards(count: count, share: share))
            subjects.append((desk, LiveStore(desk.client).list(desk.cards)))
            try await subjects.last?.list.load()
        }
        var times: [[Double]] = [[], []]
        for turn in 0..<30 {
            let ((desk, list), start) = (subjects[turn % 2], clock())
            for step in 0..<50 {
                let (id, name) = ((turn * 50 + step) * 7919 % (list.items.count / share), "\(turn) \(step)")
                try await desk.owners.update(id, Owner.Patch(name: name))
                guard list.items[id * share + share - 1].owner.name == name else {
                    print("An update did not reach the records that embed it")
                    exit(1)
                }
            }
            times[turn % 2].append(Double(clock() - start) / Double(CLOCKS_PER_SEC) * 1e6 / 50)
        }
        let medians = times.map { $0.sorted()[$0.count / 2] }
        print("| \(share) |", String(format: "%.0f | %.0f | %.2f |", medians[0], medians[1], medians[1] / medians[0]))
    }
}
