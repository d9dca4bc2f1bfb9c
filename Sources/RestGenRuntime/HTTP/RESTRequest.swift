import Foundation

/// A request as plugins and transports see it. Its description holds no credentials.
public struct RESTRequest: Sendable, CustomStringConvertible {
    /// Sending throws unless it is a valid HTTP token.
    public var method: RESTMethod
    /// The whole URL, with its query and any key that travels there.
    public var url: URL
    /// Sending throws if one holds a line break.
    public var headers: RESTHeaders
    /// Already encoded. URLSession cannot send one with GET or HEAD.
    public var body: Data?
    /// The seconds that one attempt may take in all; nil leaves the limit to the transport.
    public var timeout: TimeInterval?
    /// Nil leaves the choice to the transport.
    public var cachePolicy: RESTCachePolicy?
    /// The headers that logs hide and that are not sent on to another origin. Letter case does not matter.
    public var secretHeaders: Set<String> = ["Authorization", "Proxy-Authorization", "Cookie", "Set-Cookie"]
    /// The query parameters that logs hide and that are not sent on to another origin.
    public var secretParameters: Set<String> = []

    /// A request with no timeout or cache policy of its own.
    public init(method: RESTMethod = .get, url: URL, headers: RESTHeaders = RESTHeaders(), body: Data? = nil) {
        self.method = method
        self.url = url
        self.headers = headers
        self.body = body
    }

    public var description: String { "\(method) \(url.hiding(parameters: secretParameters))" }

    /// The method and URL for an error's text. Any query may be private, so it is left out.
    var summary: String { "\(method) \(url.withoutQueryOrUser)" }

    func isSecret(header name: String) -> Bool {
        secretHeaders.contains { $0.lowercased() == name.lowercased() }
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
