import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// The URLSessions behind a transport. They keep no cookie and add no header, so clients can share them.
final class Sessions: Sendable {
    /// Nothing of the app's is in it: no cookie, no cache and no stored password.
    static let shared: Sessions = {
        let configuration = URLSessionConfiguration.ephemeral
        (configuration.urlCache, configuration.urlCredentialStorage) = (nil, nil)
        return Sessions(configuration, delegate: nil)
    }()

    let pooled: URLSession

    init(_ configuration: URLSessionConfiguration, delegate: (any URLSessionDelegate)?) {
        configuration.httpAdditionalHeaders = nil
        (configuration.httpCookieStorage, configuration.httpShouldSetCookies) = (nil, false)
        // URLSession counts the wait for a connection towards the timeout, so each transport has a queue of its own.
        configuration.httpMaximumConnectionsPerHost = 4096
        #if canImport(FoundationNetworking)
            // HTTP replies are never stored here, and looking for one races with cancellation.
            configuration.urlCache = nil
            pooled = .relaying(configuration)
        #else
            pooled = URLSession(configuration: configuration, delegate: delegate, delegateQueue: nil)
        #endif
    }

    deinit { pooled.finishTasksAndInvalidate() }

    func run(_ urlRequest: URLRequest, for request: RESTRequest) async throws -> RESTResponse {
        let call = SessionCall(request)
        #if canImport(FoundationNetworking)
            // libcurl sends a request again when a connection that it has used before breaks, and then waits for its
            // body until the timeout. A new session has no such connection.
            if !request.method.isIdempotent || request.content != nil {
                let session = URLSession.relaying(pooled.configuration)
                defer { session.finishTasksAndInvalidate() }
                return try await call.run(urlRequest, in: session)
            }
        #endif
        return try await call.run(urlRequest, in: pooled)
    }
}
