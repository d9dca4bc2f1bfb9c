import Foundation

/// All of a request that can decide whose reply it gets. A remembered reply serves only an equal request.
struct Fingerprint: Equatable, Sendable {
    private let url: URL
    private let headers: [String]
    private let cookies: UUID?

    /// The app's own session may add headers and cookies.
    private let sessions: ObjectIdentifier?

    init(_ request: RESTRequest, through transport: any RESTTransport) {
        sessions = (transport as? RESTURLSessionTransport).map { ObjectIdentifier($0.sessions) }
        let passing = ["ifnonematch", "requestid", "trace", "correlation"]
        url = request.url
        headers = request.headers.filter { !SecretNames.holds($0.name, anyOf: passing) }.map { "\($0): \($1)" }
        cookies = request.cookies?.session
    }
}
