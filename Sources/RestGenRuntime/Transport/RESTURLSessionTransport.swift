import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Sends requests with URLSession. It returns a 401 as a reply, and keeps credentials from other origins.
public final class RESTURLSessionTransport: RESTTransport {
    /// A transport with the defaults. A client that is given none makes its own, so that no other can hold it up.
    public static let shared: RESTURLSessionTransport = RESTURLSessionTransport()

    private static let usualLimit: Int = 64

    let sessions: Sessions
    private let gate: Gate
    /// Those of the app's own session.
    private let headers: RESTHeaders
    private let cookies: HTTPCookieStorage?
    /// Giving such a session's task a delegate raises an exception, which Swift cannot catch.
    private let isInBackground: Bool

    init() {
        (sessions, gate, headers, cookies, isInBackground) = (.shared, Gate(limit: Self.usualLimit), [:], nil, false)
    }

    /// Uses the configuration of your session, which cannot be a background one. On Apple platforms its delegate still
    /// decides which certificates to trust.
    public init(session: URLSession) {
        let configuration = session.configuration
        let limit = configuration.httpMaximumConnectionsPerHost
        gate = Gate(
            limit: limit == URLSessionConfiguration.ephemeral.httpMaximumConnectionsPerHost ? Self.usualLimit : limit)
        headers = RESTHeaders(configuration.httpAdditionalHeaders ?? [:])
        cookies = configuration.httpShouldSetCookies ? configuration.httpCookieStorage : nil
        isInBackground = configuration.identifier != nil
        sessions = isInBackground ? .shared : Sessions(configuration, delegate: session.delegate)
    }

    public func send(_ request: RESTRequest) async throws -> RESTResponse {
        guard request.url.host != RESTClient.placeholderHost else {
            let message = "the client has no base URL; pass baseURL: to it, or set api.baseURL in the schema"
            throw RESTError(.invalidRequest, message)
        }
        guard !isInBackground else {
            throw RESTError(.invalidRequest, "a background session cannot be a transport", request: request)
        }
        var whole = request
        whole.headers = headers
        if let content = request.content { whole.content = try await Spool.gather(content) }
        whole.headers.override(with: request.headers)
        return try await gate.pass(as: request.url.origin) { [whole] in
            try await whole.inTime { try await self.receive(whole) }
        }
    }

    private func receive(_ request: RESTRequest) async throws -> RESTResponse {
        guard request.reception == .file else { return try await followRedirects(of: request) }
        var download = Download(request)
        let response = try await download.run(followRedirects)
        guard !Self.mayBeCut(response, from: response.url ?? request.url) else { throw Self.mayBeCut(request) }
        return response
    }

    private func followRedirects(of request: RESTRequest) async throws -> RESTResponse {
        let jar = request.cookies ?? CookieJar(isAnonymous: true)
        var current = request
        for _ in 0...Redirect.limit {
            var response: RESTResponse
            do {
                let isOwn = jar.isAnonymous && current.url.hasSameOrigin(as: request.url)
                response = try await sendOnce(current, jar: jar, shared: isOwn ? cookies : nil)
            } catch let error as URLError where current.method != request.method {
                // The write has arrived, so this must not pass for an error that says that nothing was sent.
                let message = "the server answered 303, but its Location cannot be fetched: "
                throw RESTError(.transport, message + error.localizedDescription, request: request)
            }
            response.url = current.url
            guard let next = Redirect.request(following: response, to: current) else { return response }
            current = next
        }
        throw RESTError(.transport, "there were more than \(Redirect.limit) redirects", request: request)
    }

    private func sendOnce(_ request: RESTRequest, jar: CookieJar, shared: HTTPCookieStorage?) async throws
        -> RESTResponse
    {
        var sent = request
        if let cookies = jar.header(for: request.url, shared: shared) {
            // A server could read either of two cookies of one name, so the request's own replaces the jar's.
            let own = request.headers["Cookie"]?.components(separatedBy: "; ") ?? []
            let names = own.map { $0.prefix { $0 != "=" } }
            let others = cookies.components(separatedBy: "; ").filter { !names.contains($0.prefix { $0 != "=" }) }
            sent.headers["Cookie"] = (own + others).joined(separator: "; ")
        }
        let response = try await sessions.run(urlRequest(sent), for: request)
        jar.take(from: response, at: request.url, shared: shared)
        guard Self.mayBeCut(response, from: request.url) else { return response }
        guard request.method == .get, request.headers["Accept-Encoding"] != "identity" else {
            throw Self.mayBeCut(request)
        }
        var plain = request
        plain.headers["Accept-Encoding"] = "identity"
        return try await sendOnce(plain, jar: jar, shared: shared)
    }

    private static func mayBeCut(_ request: RESTRequest) -> RESTError {
        let message = "the compressed reply ended with its connection and has no length, so it may be cut short"
        return RESTError(.transport, message, request: request)
    }

    /// URLSession inflates what has come and does not say whether the stream had ended. A length, chunks, HTTP/2 or JSON
    /// each show where a body ends.
    private static func mayBeCut(_ response: RESTResponse, from url: URL) -> Bool {
        let headers = response.headers
        guard response.isSuccess, response.isCompressed, !response.body.isEmpty,
            headers["Content-Length"] == nil, headers["Transfer-Encoding"] == nil,
            url.scheme == "http" || headers["Connection"]?.lowercased() == "close"
        else { return false }
        return (try? JSONValue(json: response.body)) == nil
    }

    private func urlRequest(_ request: RESTRequest) throws -> URLRequest {
        try request.validate()
        guard request.url.isHTTP else {
            throw RESTError(.invalidRequest, "only http and https URLs can be sent", request: request)
        }
        guard request.content?.count ?? 0 == 0 || (request.method != .get && request.method != .head) else {
            throw RESTError(.invalidRequest, "URLSession cannot send a body with \(request.method)", request: request)
        }
        var result = URLRequest(url: request.url)
        result.httpMethod = request.method.rawValue
        if request.upload == nil { result.httpBody = request.body }
        for (name, value) in request.headers { result.addValue(value, forHTTPHeaderField: name) }
        // `inTime` enforces the limit; this only lifts the session's. Linux counts it in 32-bit milliseconds.
        if let timeout = request.timeout { result.timeoutInterval = min(timeout.rounded(.up) + 1, 2_000_000) }
        switch request.cachePolicy {
        case nil: result.cachePolicy = sessions.pooled.configuration.requestCachePolicy
        case .useProtocolCachePolicy: result.cachePolicy = .useProtocolCachePolicy
        case .reloadIgnoringLocalCacheData: result.cachePolicy = .reloadIgnoringLocalCacheData
        case .reloadIgnoringLocalAndRemoteCacheData: result.cachePolicy = .reloadIgnoringLocalAndRemoteCacheData
        case .reloadRevalidatingCacheData: result.cachePolicy = .reloadRevalidatingCacheData
        case .returnCacheDataElseLoad: result.cachePolicy = .returnCacheDataElseLoad
        case .returnCacheDataDontLoad: result.cachePolicy = .returnCacheDataDontLoad
        }
        return result
    }
}

extension RESTHeaders {
    /// The fields as Foundation holds them.
    init(_ fields: [AnyHashable: Any]) {
        self.init(Dictionary(fields.map { ("\($0.base)", "\($1)") }) { first, _ in first })
    }
}
