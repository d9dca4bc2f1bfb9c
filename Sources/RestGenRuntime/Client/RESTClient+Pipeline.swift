import Foundation

/// The way of a request: credentials, then each plugin, then the transport.
extension RESTClient {
    /// Sends an endpoint, to `url` if a page links there, and throws unless the reply is 2xx.
    @concurrent
    func exchange(_ endpoint: RESTEndpoint, url: URL? = nil, accept: String = "application/json") async throws
        -> Exchange
    {
        var request = try endpoint.makeRequest(baseURL: baseURL, defaultHeaders: headers, accept: accept)
        if let url { request.url = url }
        let started = Moment.next()
        let response: RESTResponse
        do {
            response = try await authorize(request, endpoint)
        } catch {
            let wasNotSent =
                (error as? RESTError).map { [.invalidRequest, .offline, .authentication].contains($0.kind) } ?? false
            if !wasNotSent { report(endpoint, started: started, exchange: nil) }
            throw error
        }
        let exchange = Exchange(endpoint: endpoint, request: request, response: response, started: started)
        report(endpoint, started: started, exchange: exchange)
        try exchange.requireSuccess()
        return exchange
    }

    private func authorize(_ plain: RESTRequest, _ endpoint: RESTEndpoint) async throws -> RESTResponse {
        let credential = endpoint.authNeed == .never ? nil : auth?.credential(for: endpoint.authScheme)
        guard let credential, let scheme = endpoint.authScheme ?? credential.scheme else {
            if auth != nil, endpoint.authNeed == .required {
                let message =
                    endpoint.authScheme.map { "the route takes \($0) auth, and the client has no such credential" }
                    ?? "the route does not say where a key travels; use .key(_:in:)"
                throw RESTError(.invalidRequest, message, request: plain)
            }
            return try await send(plain, secret: nil, in: endpoint.authScheme)
        }
        let source = credential.source
        let first = try await authenticating(plain, nil) { try await source.current() }
        let response = try await send(plain, secret: first.token, in: scheme)
        // Another origin was sent no credential, so its 401 says nothing about ours.
        guard response.status == 401, response.url?.hasSameOrigin(as: plain.url) != false,
            try await authenticating(plain, response, { try await source.renew(after: first.round) })
        else { return response }
        let second = try await authenticating(plain, response) { try await source.current() }
        return try await send(plain, secret: second.token, in: scheme)
    }

    private func authenticating<Value>(
        _ request: RESTRequest, _ response: RESTResponse?, _ step: () async throws -> Value
    ) async throws -> Value {
        do {
            return try await step()
        } catch {
            try Task.checkCancellation()
            // A foreign error's text could quote a token.
            let reason = error is RESTError || error is ValueFault ? "\(error)" : "\(type(of: error))"
            let message = "the credential could not be \(response == nil ? "read" : "refreshed"): \(reason)"
            throw RESTError(.authentication, message, request: request, response: response, cause: error)
        }
    }

    private func send(_ plain: RESTRequest, secret: String?, in scheme: RESTAuthScheme?) async throws -> RESTResponse {
        var request = plain
        scheme?.apply(secret, to: &request)
        var response = try await run(request, through: plugins[...])
        response.url = response.url ?? plain.url
        for name in request.secretParameters { response.url = response.url?.setting(parameter: name, to: nil) }
        return response
    }

    private func run(_ request: RESTRequest, through plugins: ArraySlice<any RESTPlugin>) async throws -> RESTResponse {
        try Task.checkCancellation()
        guard let plugin = plugins.first else { return try await transmit(request) }
        return try await plugin.intercept(request) { try await run($0, through: plugins.dropFirst()) }
    }

    private func transmit(_ request: RESTRequest) async throws -> RESTResponse {
        try request.validate()
        do {
            var response = try await transmitInTime(request)
            // A plugin may have sent the request elsewhere, which is not a redirect.
            if response.url == request.url { response.url = nil }
            return response
        } catch {
            try Task.checkCancellation()
            throw error is RESTError || error is CancellationError ? error : RESTError(transport: error, in: request)
        }
    }

    /// URLSession's own timeout restarts with each byte, and other transports have none.
    private func transmitInTime(_ request: RESTRequest) async throws -> RESTResponse {
        guard let timeout = request.timeout, timeout < 1e9 else { return try await transport.send(request) }
        return try await withThrowingTaskGroup(of: RESTResponse?.self) { group in
            group.addTask { try await transport.send(request) }
            group.addTask {
                try await Task.sleep(nanoseconds: UInt64(timeout * 1e9))
                return nil
            }
            defer { group.cancelAll() }
            if let response = try await group.next() ?? nil { return response }
            throw RESTError(.timedOut, "no whole reply came within \(timeout) seconds", request: request)
        }
    }
}
