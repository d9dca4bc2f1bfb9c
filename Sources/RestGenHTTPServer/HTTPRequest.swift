import Foundation
import RestGenRuntime

/// A whole request, as a server receives it.
package struct HTTPRequest: Sendable {
    package var method: RESTMethod
    /// The path and the query, still escaped.
    package var target: String
    package var headers: RESTHeaders
    package var body: Data
    /// The scheme, host and port that it was sent to.
    package var origin: String
}

extension HTTPRequest {

    /// What a server would receive from a client that sends this.
    package init(_ request: RESTRequest) {
        let parts = URLComponents(url: request.url, resolvingAgainstBaseURL: true) ?? URLComponents()
        target =
            (parts.percentEncodedPath.isEmpty ? "/" : parts.percentEncodedPath)
            + (parts.percentEncodedQuery.map { "?" + $0 } ?? "")
        origin =
            "\(parts.scheme ?? "http")://\(parts.encodedHost ?? "localhost")" + (parts.port.map { ":\($0)" } ?? "")
        (method, headers, body) = (request.method, request.headers, request.body ?? Data())
    }
}
