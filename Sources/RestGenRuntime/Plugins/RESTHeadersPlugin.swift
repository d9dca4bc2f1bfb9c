/// Sets headers, replacing those of the client and the route.
public struct RESTHeadersPlugin: RESTPlugin {
    private let headers: RESTHeaders
    private let areSecret: Bool

    /// Secret headers are hidden in logs, and are not sent on to another origin.
    public init(_ headers: RESTHeaders, secret: Bool = false) {
        self.headers = headers
        self.areSecret = secret
    }

    public func prepare(_ request: inout RESTRequest) {
        request.headers.override(with: headers)
        if areSecret { request.secretHeaders.formUnion(headers.map { $0.name }) }
    }
}
