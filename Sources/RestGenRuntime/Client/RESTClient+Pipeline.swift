import Foundation

/// The way of a request: credentials, then each plugin, then the transport.
extension RESTClient {
    /// Sends an endpoint, to `url` if a page links there, and throws unless the reply is 2xx.
    @concurrent
    package func exchange(_ endpoint: RESTEndpoint, url: URL? = nil, accept: String = "application/json") async throws
        -> Exchange
    {
        guard !endpoint.readsFirst else { return try await overwrite(endpoint, accept: accept) }
        var request = try endpoint.makeRequest(baseURL: baseURL, defaultHeaders: headers, accept: accept)
        if let url { request.url = url }
        (request.maximumReplySize, request.meter) = (maximumReplySize, .make())
        let started = Moment.next()
        var response: RESTResponse
        do {
            response = try await authorize(request, endpoint, started: started)
        } catch {
            let wasNotSent =
                (error as? RESTError).map { [.invalidRequest, .offline, .authentication].contains($0.kind) } ?? false
            if !wasNotSent { report(endpoint, started: started, exchange: nil) }
            throw error
        }
        endpoint.translate(&response, accept: accept)
        lastReply?.withLock { $0 = response }
        var exchange = Exchange(endpoint: endpoint, request: request, response: response, started: started)
        takeRelated(from: &exchange)
        report(endpoint, started: started, exchange: exchange)
        try exchange.requireSuccess()
        return exchange
    }

    private func authorize(_ plain: RESTRequest, _ endpoint: RESTEndpoint, started: Moment) async throws -> RESTResponse
    {
        func send(secret: String?, in scheme: RESTAuthScheme?) async throws -> RESTResponse {
            var request = plain
            for place in endpoint.authSchemes { place.apply(nil, to: &request) }
            scheme?.apply(secret, to: &request)
            let own = plugins.isEmpty ? [] : request.credentials
            var response = try await run(request, through: plugins[...]) { request in
                let jar = state.jar(
                    of: self, adding: request.signedAfter == 0 ? [] : request.credentials.filter { !own.contains($0) })
                defer { noteSignIn(by: endpoint, jar: jar, since: started) }
                return try await transmit(request, cookies: jar, meter: plain.meter)
            }
            response.url = response.url ?? plain.url
            for name in request.secretParameters where response.url?.parameter(name) != plain.url.parameter(name) {
                response.url = response.url?.setting(parameter: name, to: nil)
            }
            return response
        }
        let credential = endpoint.authNeed == .never ? nil : auth?.credential(for: endpoint.authSchemes)
        guard let (source, scheme) = credential else {
            if auth != nil, endpoint.authNeed == .required {
                let message =
                    endpoint.authSchemes.first.map {
                        "the route takes \($0) auth, and the client has no such credential"
                    }
                    ?? "the route does not say where a key travels; use .key(_:in:)"
                throw RESTError(.invalidRequest, message, request: plain)
            }
            return try await send(secret: nil, in: nil)
        }
        let first = try await authenticating(plain, nil) { try await source.current(at: started) }
        let response = try await send(secret: first.token, in: scheme)
        // Another origin was sent no credential, so its 401 says nothing about ours.
        guard response.status == 401, response.url?.hasSameOrigin(as: plain.url) != false,
            try await authenticating(plain, response, { try await source.renew(after: first.round) })
        else { return response }
        let second = try await authenticating(plain, response) { try await source.current(at: started) }
        return try await send(secret: second.token, in: scheme)
    }

    private func authenticating<Value>(
        _ request: RESTRequest, _ response: RESTResponse?, _ step: () async throws -> Value
    ) async throws -> Value {
        do {
            return try await ProgressMeter.$scopes.withValue([]) { try await step() }
        } catch {
            try Task.checkCancellation()
            // A foreign error's text could quote a token.
            let reason = error is RESTError || error is ValueFault ? "\(error)" : "\(type(of: error))"
            let message = "the credential could not be \(response == nil ? "read" : "refreshed"): \(reason)"
            throw RESTError(.authentication, message, request: request, response: response, cause: error)
        }
    }

    private func run(
        _ request: RESTRequest, through plugins: ArraySlice<any RESTPlugin>, to end: RESTPlugin.Next
    ) async throws -> RESTResponse {
        try Task.checkCancellation()
        guard let plugin = plugins.first else { return try await end(request) }
        // A plugin that knows only of `body` may make a new request or response, which must not lose a stream.
        let stream = request.reception == .stream ? Locked<RESTBody?>(nil) : nil
        var response = try await plugin.intercept(request) { passed in
            var passed = passed
            if passed.credentials != request.credentials { passed.signedAfter = plugins.startIndex + 1 }
            if passed.reception == .whole, passed.headers["Accept"] == request.headers["Accept"] {
                passed.reception = request.reception
            }
            let response = try await run(passed, through: plugins.dropFirst(), to: end)
            stream?.withLock { $0 = response.content }
            return response
        }
        if response.isSuccess, response.content.count == 0, let content = stream?.withLock({ $0 }) {
            response.content = content
        }
        return response
    }

    private func transmit(_ request: RESTRequest, cookies: CookieJar, meter: ProgressMeter?) async throws
        -> RESTResponse
    {
        var request = request
        request.cookies = cookies
        let fingerprint = request.method == .get ? Fingerprint(request, through: transport) : nil
        if let remembered = request.remembered, remembered != fingerprint { request.headers["If-None-Match"] = nil }
        try request.validate()
        do {
            (request.meter, request.maximumFileSize) = (meter, maximumFileSize)
            if let content = request.content { request.content = try await Spool.gather(content) }
            let size = request.content?.count ?? 0
            if size > 0 { request.meter?.sent(0, of: size) }
            // That one has a queue, and starts the clock when the request leaves it.
            var response =
                try await transport is RESTURLSessionTransport
                ? Self.settle(transport.send(request), for: request)
                : request.inTime { [request] in try await Self.settle(transport.send(request), for: request) }
            if size > 0 { request.meter?.sent(size, of: size) }
            if response.isSuccess, response.content.isReplayable, let count = response.content.count {
                request.meter?.received(count, of: count)
            }
            if !response.isSuccess { response.refused = request }
            (response.fingerprint, response.signedAfter) = (fingerprint, request.signedAfter)
            // A plugin may have sent the request elsewhere, which is not a redirect.
            if response.url == request.url { response.url = nil }
            return response
        } catch {
            try Task.checkCancellation()
            throw error is RESTError || error is CancellationError ? error : RESTError(transport: error, in: request)
        }
    }

    /// Whatever content a transport has given, makes it what the caller expects, within the limits.
    private static func settle(_ response: RESTResponse, for request: RESTRequest) async throws -> RESTResponse {
        var response = response
        guard response.isSuccess else {
            var kept = Data()
            for try await piece in response.content {
                kept.append(piece.prefix(SessionCall.refusalLimit - kept.count))
                if kept.count == SessionCall.refusalLimit { break }
            }
            response.body = kept
            return response
        }
        switch request.reception {
        case .whole: response.body = try await response.content.collect(upTo: request.maximumReplySize)
        case .file: response.content = try await Spool.gather(response.content, upTo: request.maximumFileSize)
        case .stream: break
        }
        return response
    }
}
