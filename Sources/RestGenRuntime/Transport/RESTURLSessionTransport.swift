import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Sends requests with URLSession. It returns a 401 as a reply, and keeps credentials from other origins.
public final class RESTURLSessionTransport: RESTTransport {
    /// The transport of every client that is given none, so that they share connections.
    public static let shared: RESTURLSessionTransport = {
        #if canImport(FoundationNetworking)
            // The default configuration would make a cache folder on disk.
            RESTURLSessionTransport(session: URLSession(configuration: .ephemeral))
        #else
            RESTURLSessionTransport(session: URLSession(configuration: .default))
        #endif
    }()

    private let session: URLSession
    /// Giving such a session's task a delegate raises an exception, which Swift cannot catch.
    private let isInBackground: Bool

    /// Uses your session, whose delegate still decides which certificates to trust. Not a background one.
    ///
    /// On Linux only its configuration is used, because a task's own delegate is ignored there.
    public init(session: URLSession) {
        isInBackground = session.configuration.identifier != nil
        #if canImport(FoundationNetworking)
            let configuration = session.configuration
            // HTTP replies are never stored here, and looking for one races with cancellation.
            configuration.urlCache = nil
            self.session = URLSession(configuration: configuration, delegate: SessionRelay(), delegateQueue: nil)
        #else
            self.session = session
        #endif
    }

    #if canImport(FoundationNetworking)
        deinit { session.finishTasksAndInvalidate() }
    #endif

    public func send(_ request: RESTRequest) async throws -> RESTResponse {
        guard request.url.host != RESTClient.placeholderHost else {
            let message = "the client has no base URL; pass baseURL: to it, or set api.baseURL in the schema"
            throw RESTError(.invalidRequest, message)
        }
        guard !isInBackground else {
            throw RESTError(.invalidRequest, "a background session cannot be a transport", request: request)
        }
        var current = request
        for _ in 0...Redirect.limit {
            var response: RESTResponse
            do {
                response = try await SessionCall().run(try urlRequest(current), in: session)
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

    private func urlRequest(_ request: RESTRequest) throws -> URLRequest {
        try request.validate()
        guard request.url.isHTTP else {
            throw RESTError(.invalidRequest, "only http and https URLs can be sent", request: request)
        }
        guard request.body?.isEmpty != false || (request.method != .get && request.method != .head) else {
            throw RESTError(.invalidRequest, "URLSession cannot send a body with \(request.method)", request: request)
        }
        var result = URLRequest(url: request.url)
        result.httpMethod = request.method.rawValue
        result.httpBody = request.body
        for (name, value) in request.headers { result.addValue(value, forHTTPHeaderField: name) }
        // The client enforces the limit; this only lifts the session's. Linux counts it in 32-bit milliseconds.
        if let timeout = request.timeout { result.timeoutInterval = min(timeout.rounded(.up) + 1, 2_000_000) }
        switch request.cachePolicy {
        case nil: result.cachePolicy = session.configuration.requestCachePolicy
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
