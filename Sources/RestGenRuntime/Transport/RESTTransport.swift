/// What carries a request: URLSession, a mock, or anything else.
public protocol RESTTransport: Sendable {
    /// Returns the reply whatever its status, and throws only when none came. It should end when its task is cancelled.
    func send(_ request: RESTRequest) async throws -> RESTResponse
}
