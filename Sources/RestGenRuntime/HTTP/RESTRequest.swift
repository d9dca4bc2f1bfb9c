import Foundation

/// A request as plugins and transports see it. Its description holds no credentials.
public struct RESTRequest: Sendable, CustomStringConvertible {
    /// How the caller will read a 2xx reply.
    public enum Reception: Sendable {
        /// All at once, in memory.
        case whole
        /// As a file, which a transport may put on disk.
        case file
        /// As it arrives. A transport should return once it has the headers, with a sequence as the content.
        case stream
    }

    /// Sending throws unless it is a valid HTTP token.
    public var method: RESTMethod
    /// The whole URL, with its query and any key that travels there.
    @RESTBox public var url: URL
    /// Sending throws if one holds a line break.
    public var headers: RESTHeaders
    /// Already encoded. URLSession cannot send one with GET or HEAD.
    public var content: RESTBody?
    /// A transport may ignore this, and return the whole reply as bytes.
    public var reception: Reception = .whole
    /// The seconds that one attempt may take in all, or that a stream may be silent; nil leaves the limit to the transport.
    public var timeout: TimeInterval?
    /// Nil leaves the choice to the transport.
    public var cachePolicy: RESTCachePolicy?
    /// The headers that logs hide and that are not sent on to another origin. Letter case does not matter.
    public var secretHeaders: Set<String> = ["Authorization", "Proxy-Authorization", "Cookie", "Set-Cookie"]
    /// The query parameters that logs hide and that are not sent on to another origin.
    public var secretParameters: Set<String> = []
    /// The most bytes of a reply to hold, counted after inflating. A transport should stop reading there.
    public var maximumReplySize: Int = 256 << 20
    var maximumFileSize: Int64 = 16 << 30
    var meter: ProgressMeter?
    /// The wire keys of the fields that the schema marks secret.
    var secretFields: Set<String> = []
    /// The JSON from which a body of another format was made.
    var unformattedBody: Data?
    var cookies: CookieJar?
    /// What the request must still be when it is sent, for its `If-None-Match` to go along.
    var remembered: Fingerprint?
    /// How many plugins it had passed when the last of them changed its credential.
    var signedAfter: Int = 0

    /// A request with no timeout or cache policy of its own.
    public init(method: RESTMethod = .get, url: URL, headers: RESTHeaders = RESTHeaders(), body: Data? = nil) {
        self.method = method
        self.url = url
        self.headers = headers
        self.body = body
    }

    /// The content as bytes. A file is mapped into memory.
    public var body: Data? {
        get { content?.data }
        set { content = newValue.map { RESTBody($0) } }
    }

    public var description: String { "\(method) \(Redactor(request: self, words: SecretNames.words).text(of: url))" }

    /// The method and URL for an error's text. Any query may be private, so it is left out.
    var summary: String { "\(method) \(url.withoutQueryOrUser)" }

    /// Adds a cookie to those of the header. Only what would end its value is escaped, since many servers unescape nothing.
    mutating func addCookie(_ name: String, _ values: [String]) {
        let escaped = values.map { PercentEncoding.escape($0, keeping: "!#$%&'()*+/:<=>?@[]^`{|}") }
        let pair =
            PercentEncoding.escape(name, keeping: "!#$%&'()*+/:<>?@[]^`{|}") + "=" + escaped.joined(separator: ",")
        headers["Cookie"] = headers["Cookie"].map { "\($0); \(pair)" } ?? pair
    }

    func isSecret(header name: String) -> Bool {
        secretHeaders.contains { $0.lowercased() == name.lowercased() }
    }

    /// The headers and parameters that say who is calling.
    var credentials: [String] {
        let fields = headers.filter { isSecret(header: $0.name) || SecretNames.isCredential(header: $0.name) }
        return fields.map { "\($0.lowercased()): \($1)" }.sorted()
            + secretParameters.sorted().compactMap { name in url.parameter(name).map { "\(name)=\($0)" } }
    }

    /// Runs one attempt within the timeout. URLSession's own restarts with each byte, and other transports have none.
    func inTime<Value: Sendable>(_ attempt: @escaping @Sendable () async throws -> Value) async throws -> Value {
        guard let timeout, timeout < 1e9 else { return try await attempt() }
        return try await withThrowingTaskGroup(of: Value?.self) { group in
            group.addTask { try await attempt() }
            group.addTask {
                try await Task.sleep(nanoseconds: UInt64(timeout * 1e9))
                return nil
            }
            defer { group.cancelAll() }
            if let value = try await group.next() ?? nil { return value }
            let missing = reception == .stream ? "nothing" : "no whole reply"
            throw RESTError(.timedOut, "\(missing) came within \(timeout) seconds", request: self)
        }
    }

    /// Refuses what would let a caller's text be read as HTTP syntax.
    func validate() throws {
        guard Self.isToken(method.rawValue) else {
            throw RESTError(.invalidRequest, "\(method.rawValue.debugDescription) is not an HTTP method")
        }
        for (name, value) in headers {
            guard Self.isToken(name) else {
                throw RESTError(.invalidRequest, "\(name.debugDescription) is not a header name", request: self)
            }
            guard !value.utf8.contains(where: { ($0 < 0x20 && $0 != 0x09) || $0 == 0x7F }) else {
                let message = "the value of the header '\(name)' holds a line break or another control character"
                throw RESTError(.invalidRequest, message, request: self)
            }
        }
        if let timeout, !(timeout > 0) {
            throw RESTError(.invalidRequest, "the timeout must be above zero, not \(timeout)", request: self)
        }
    }

    private static func isToken(_ text: String) -> Bool {
        !text.isEmpty && text.utf8.allSatisfy { PercentEncoding.isUnreserved($0) || "!#$%&'*+^`|".utf8.contains($0) }
    }
}
