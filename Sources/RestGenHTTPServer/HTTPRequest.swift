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

    package init(method: RESTMethod, target: String, headers: RESTHeaders, body: Data, origin: String) {
        (self.method, self.target, self.headers, self.body, self.origin) = (method, target, headers, body, origin)
    }

    /// What a server would receive from a client that is asked for this URL.
    package init(_ method: RESTMethod, _ url: URL, headers: RESTHeaders, body: Data?) {
        let parts = URLComponents(url: url, resolvingAgainstBaseURL: true) ?? URLComponents()
        let target =
            (parts.percentEncodedPath.isEmpty ? "/" : parts.percentEncodedPath)
            + (parts.percentEncodedQuery.map { "?" + $0 } ?? "")
        let origin =
            "\(parts.scheme ?? "http")://\(parts.encodedHost ?? "localhost")" + (parts.port.map { ":\($0)" } ?? "")
        self.init(method: method, target: target, headers: headers, body: body ?? Data(), origin: origin)
    }
}
