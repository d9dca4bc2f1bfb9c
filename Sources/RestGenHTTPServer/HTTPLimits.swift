/// How much a peer may send, and how slowly.
package struct HTTPLimits: Sendable {
    /// The request line and the headers together; also a chunked body's trailers.
    package var headBytes: Int = 64 << 10
    package var bodyBytes: Int = 32 << 20
    /// For a peer that starts no request, or reads none of a reply.
    package var idleTimeout: Duration = .seconds(60)
    /// From the first byte of a head to its last.
    package var headTimeout: Duration = .seconds(10)
    /// From the end of a head to the last byte of its body.
    package var bodyTimeout: Duration = .seconds(120)

    package init() {}
}
