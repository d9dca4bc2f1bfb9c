import Foundation
import RestGenWire

/// The replies to requests that had an idempotency key, so that a repeat is answered alike and changes nothing.
struct RepeatedRequests {
    private static let limit: Int = 10_000

    private var replies: [[String]: (response: RESTResponse, until: Date)] = [:]
    private var order: ArraySlice<[String]> = []

    mutating func reply(to name: [String], lifetime: Int, now: Date, orElse perform: () throws -> RESTResponse) rethrows
        -> RESTResponse
    {
        if let known = replies[name], now < known.until { return known.response }
        let response = try perform()
        if replies.updateValue((response, now + Double(lifetime)), forKey: name) == nil { order.append(name) }
        if order.count > Self.limit { replies[order.removeFirst()] = nil }
        return response
    }
}
