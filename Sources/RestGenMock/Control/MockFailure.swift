import Foundation

/// A way for a request to go wrong on purpose. It changes no data.
#if compiler(>=6.3)
    @nonexhaustive
#endif
public enum MockFailure: Sendable {
    /// This status, with the given body or else one in the API's shape of errors.
    case status(Int, body: Data? = nil, headers: RESTHeaders = RESTHeaders())
    /// No reply. In process the call throws a timeout at once; over HTTP the connection stays silent.
    case timeout
    /// The connection closes without a reply.
    case droppedConnection
}
