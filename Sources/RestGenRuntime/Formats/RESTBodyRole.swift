/// Which of a route's bodies a format is asked about.
public enum RESTBodyRole: Hashable, Sendable {
    /// What the client sends.
    case request
    /// The body of a 2xx reply.
    case reply
    /// The body of any other reply.
    case error(status: Int)

    package init(status: Int) { self = (200..<300).contains(status) ? .reply : .error(status: status) }
}
