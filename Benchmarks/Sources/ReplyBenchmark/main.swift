import Foundation
import RestGenRuntime

/// Answers with one page of orders, in an envelope that ends with its cursor.
struct Page: RESTTransport {
    private(set) var body: Data
    private(set) var count: Int = 0

    init(bytes: Int) throws {
        body = Data(capacity: bytes + 1000)
        body += #"{"data":["#.utf8
        while body.count < bytes {
            let order = Order(
                id: count, reference: "ORD-\(count * 7919)", email: "customer\(count)@example.com",
                note: count % 3 == 0 ? "Leave it at the back door" : nil, total: Double(count % 100_000) / 100,
                createdAt: Date(timeIntervalSince1970: Double(1_700_000_000 + count)), tags: ["web", "retail"])
            if count > 0 { body += ",".utf8 }
            body += try order.jsonData()
            count += 1
        }
        body += #"],"meta":{"total":\#(count),"next":"more"}}"#.utf8
    }

    func send(_ request: RESTRequest) async throws -> RESTResponse { RESTResponse(status: 200, body: body) }
}

func peakMegabytes() -> Double {
    var usage = rusage()
    #if os(Linux)
        getrusage(RUSAGE_SELF.rawValue, &usage)
        return Double(usage.ru_maxrss) * 1024 / 1e6
    #else
        getrusage(RUSAGE_SELF, &usage)
        return Double(usage.ru_maxrss) / 1e6
    #endif
}

// The peak never falls, so the smaller reply goes first.
let idle = peakMegabytes()
print("| Reply, MB | Records | CPU s | MB/s | Peak memory, times the reply |\n|---|---|---|---|---|")
for megabytes in [10.0, 100.0] {
    let server = try Page(bytes: Int(megabytes * 1e6))
    var (times, peaks): ([Double], [Double]) = ([], [])
    for _ in 0..<5 {
        let start = clock()
        let page = try await ShopClient(transport: server).orders.list()
        times.append(Double(clock() - start) / Double(CLOCKS_PER_SEC))
        peaks.append(peakMegabytes() - idle)
        guard page.count == server.count, page.total == server.count, page.hasMore else {
            print("the page does not hold what was sent")
            exit(1)
        }
    }
    let seconds = times.sorted()[times.count / 2]
    let figures = [megabytes, Double(server.count), seconds, megabytes / seconds, peaks[0] / megabytes]
    print(String(format: "| %.0f | %.0f | %.3f | %.0f | %.1f |", arguments: figures))
}
