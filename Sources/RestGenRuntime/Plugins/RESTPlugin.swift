/// Sees each request on its way out, with its credential, and each response on its way back, whatever its status.
///
/// Implement `prepare`, `process` or both; or `intercept` alone, to repeat, time or answer a request.
public protocol RESTPlugin: Sendable {
    /// The rest of the way: later plugins, then the transport.
    typealias Next = @Sendable (RESTRequest) async throws -> RESTResponse

    /// Changes a request, or stops it by throwing.
    func prepare(_ request: inout RESTRequest) async throws
    /// Changes a response before its status is checked and its body is read.
    func process(_ response: inout RESTResponse, for request: RESTRequest) async throws
    /// Calls `next` any number of times. By default it runs `prepare`, `next` and `process`.
    func intercept(_ request: RESTRequest, next: Next) async throws -> RESTResponse
}

extension RESTPlugin {
    public func prepare(_ request: inout RESTRequest) async throws {}

    public func process(_ response: inout RESTResponse, for request: RESTRequest) async throws {}

    public func intercept(_ request: RESTRequest, next: Next) async throws -> RESTResponse {
        var request = request
        try await prepare(&request)
        var response = try await next(request)
        try await process(&response, for: request)
        return response
    }
}
