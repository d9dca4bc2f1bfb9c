import Foundation

/// The generated client of a whole API. Only generated code conforms to it.
public protocol RESTAPI: RESTService {
    /// The schema's `baseURL`, if it has one.
    static var defaultBaseURL: String? { get }

    /// Wraps a client that you have set up, whose base URL then counts.
    init(_ client: RESTClient)
}

extension RESTAPI {
    public static var defaultBaseURL: String? { nil }

    /// Uses the schema's base URL and URLSession unless others are given. A mock's transport needs no base URL.
    public init(
        baseURL: URL? = nil, auth: RESTAuth? = nil, account: String? = nil, transport: (any RESTTransport)? = nil,
        plugins: [any RESTPlugin] = []
    ) {
        if let baseURL {
            self.init(
                RESTClient(baseURL: baseURL, auth: auth, account: account, transport: transport, plugins: plugins))
        } else {
            var host = Self.defaultBaseURL ?? "/"
            if host.hasPrefix("/") { host = RESTClient.placeholderHost + host }
            self.init(RESTClient(host: host, auth: auth, account: account, transport: transport, plugins: plugins))
        }
    }
}
