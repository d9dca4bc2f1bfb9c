import Foundation

/// Sends routes to one host. Copies are cheap, and share their transport, cookies and the state of their credentials.
public struct RESTClient: Sendable {
    private struct Setup {
        var baseURL: URL
        var auth: RESTAuth?
        var account: String?
        var transport: any RESTTransport
        var plugins: [any RESTPlugin]
        var headers: RESTHeaders = RESTHeaders()
        var maximumReplySize: Int = 256 << 20
        var maximumFileSize: Int64 = 16 << 30
        var lastReply: Locked<RESTResponse?>?
        var related: RelatedRecords = RelatedRecords()
        let state: ClientState = ClientState()
    }

    /// One pointer, since every generated client holds one of these.
    @RESTBox private var setup: Setup

    /// What every route's path follows. Its own path and query are kept.
    public var baseURL: URL {
        get { setup.baseURL }
        set { change { $0.baseURL = newValue } }
    }

    /// With nil, every request goes without a credential, and the server decides.
    public var auth: RESTAuth? {
        get { setup.auth }
        set { change { $0.auth = newValue } }
    }

    /// Whose cookies, live objects and cache these are. With nil the credential tells, so a new token is a new account.
    public var account: String? {
        get { setup.account }
        set { change { $0.account = newValue } }
    }

    /// Gets each request after the last plugin.
    public var transport: any RESTTransport {
        get { setup.transport }
        set { change { $0.transport = newValue } }
    }

    /// The first sees a request first and its response last.
    public var plugins: [any RESTPlugin] {
        get { setup.plugins }
        set { change { $0.plugins = newValue } }
    }

    /// Sent with every request, unless its route sets the same name.
    public var headers: RESTHeaders {
        get { setup.headers }
        set { change { $0.headers = newValue } }
    }

    /// The most bytes of one reply, counted after inflating. A larger one is an error of the kind `transport`.
    public var maximumReplySize: Int {
        get { setup.maximumReplySize }
        set { setup.maximumReplySize = newValue }
    }

    /// The most bytes of a reply that goes to disk as a `RESTFile`.
    public var maximumFileSize: Int64 {
        get { setup.maximumFileSize }
        set { setup.maximumFileSize = newValue }
    }

    /// Where `withReply` finds the latest reply to this copy.
    var lastReply: Locked<RESTResponse?>? {
        get { setup.lastReply }
        set { setup.lastReply = newValue }
    }

    var related: RelatedRecords { setup.related }
    var state: ClientState { setup.state }

    /// Stands for a base URL that was never given. A mock answers it; a real transport refuses it.
    static let placeholderHost: String = "restgen.invalid"

    /// Uses URLSession unless a transport is given.
    public init(
        baseURL: URL, auth: RESTAuth? = nil, account: String? = nil, transport: (any RESTTransport)? = nil,
        plugins: [any RESTPlugin] = []
    ) {
        let transport = transport ?? RESTURLSessionTransport()
        setup = Setup(baseURL: baseURL, auth: auth, account: account, transport: transport, plugins: plugins)
    }

    /// Takes `api.example.com`, which means HTTPS, or a whole base URL. A faulty one is thrown when sending.
    public init(
        host: String, auth: RESTAuth? = nil, account: String? = nil, transport: (any RESTTransport)? = nil,
        plugins: [any RESTPlugin] = []
    ) {
        let url = URL(string: host.contains("://") ? host : "https://" + host) ?? URL(fileURLWithPath: "/")
        self.init(baseURL: url, auth: auth, account: account, transport: transport, plugins: plugins)
    }

    /// A copy that is set up in another way may be answered in another way, so it has related records of its own.
    private mutating func change(_ change: (inout Setup) -> Void) {
        change(&setup)
        setup.related = RelatedRecords()
    }

    /// A copy that runs these plugins after its own.
    public func with(plugins: [any RESTPlugin]) -> RESTClient {
        var copy = self
        copy.plugins += plugins
        return copy
    }

    /// Returns a 2xx reply as it came. Any other is thrown as a `RESTError`.
    public nonisolated(nonsending) func send(
        _ route: any RESTRoute, plugins: [any RESTPlugin] = []
    ) async throws -> RESTResponse {
        try await with(plugins: plugins).response(to: route.resolvedEndpoint)
    }

    /// Reads a 2xx reply as any `Decodable` type. The decoder serves types that are not generated.
    public nonisolated(nonsending) func send<Value: Decodable>(
        _ route: any RESTRoute, as type: Value.Type, decoder: JSONDecoder? = nil, plugins: [any RESTPlugin] = []
    ) async throws -> Value {
        try decodable(type, in: try await with(plugins: plugins).exchange(route.resolvedEndpoint), decoder: decoder)
    }

    func response(to endpoint: RESTEndpoint, accept: String = "application/json") async throws -> RESTResponse {
        try await exchange(endpoint, accept: accept).response
    }

    func decodable<Value: Decodable>(_ type: Value.Type, in exchange: Exchange, decoder: JSONDecoder?) throws -> Value {
        if decoder == nil, let generated = type as? any RESTValue.Type {
            if let value = try decode(generated, in: exchange) as? Value { return value }
        }
        let value = try exchange.read(type) {
            var data = try exchange.response.json
            if let path = exchange.endpoint.replyPath {
                data = try WireCoding.decode(JSONValue.self, from: data, at: path, recipe: nil).jsonData()
            }
            return try (decoder ?? JSONDecoder()).decode(type, from: data)
        }
        if let value = value as? any RESTValue { deliver(value, from: exchange) }
        return value
    }

    func decode<Value: RESTValue>(_ type: Value.Type, in exchange: Exchange) throws -> Value {
        let value = try exchange.value(type)
        deliver(value, from: exchange)
        return value
    }
}
