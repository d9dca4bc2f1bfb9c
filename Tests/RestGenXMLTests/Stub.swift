import Foundation
import RestGenRuntime

/// Answers every request with one document, and keeps the requests.
struct Stub: RESTTransport {
    private let reply: RESTResponse
    private let log: Locked<[RESTRequest]> = Locked([])

    init(_ body: String, status: Int = 200, type: String = "application/xml") {
        reply = RESTResponse(status: status, headers: ["Content-Type": type], body: Data(body.utf8))
    }

    var shop: ShopClient { ShopClient(transport: self) }
    var requests: [RESTRequest] { log.withLock { $0 } }

    /// The last request's body, after its XML declaration.
    var sent: String { String(decoding: requests.last?.body?.drop { $0 != 0x3E }.dropFirst() ?? Data(), as: UTF8.self) }

    func send(_ request: RESTRequest) -> RESTResponse {
        log.withLock { $0.append(request) }
        return reply
    }
}
