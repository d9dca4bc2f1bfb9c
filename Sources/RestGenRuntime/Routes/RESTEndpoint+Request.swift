import Foundation

extension RESTEndpoint {
    /// The request as it is before credentials and plugins.
    func makeRequest(baseURL: URL, defaultHeaders: RESTHeaders, accept: String) throws -> RESTRequest {
        if let fault { throw fault }
        let accept = accept == "application/json" ? bodyFormat.mediaType(of: .reply) : accept
        var request = RESTRequest(method: method, url: try url(under: baseURL), headers: ["Accept": accept])
        request.timeout = timeLimit
        request.reception = reception
        request.cachePolicy = caching
        // Only JSON shows by itself that a compressed stream was whole.
        if accept == "*/*" { request.headers["Accept-Encoding"] = "identity" }
        request.headers.override(with: defaultHeaders)
        request.headers.override(with: headers)
        for cookie in cookies.fields { request.addCookie(cookie.name, cookie.texts) }
        request.secretFields = secretNames
        request.secretHeaders.formUnion(secretNames)
        request.secretParameters.formUnion(secretNames)
        guard let body else { return request }
        do {
            let content = try body.encoded(
                at: requestPath, recipe: anyRecipe, write: recordWrite, form: form, method: method)
            if content.needsPost { request.method = .post }
            request.content = content.data
            if content.overridesHeader || headers["Content-Type"] == nil {
                request.headers["Content-Type"] = content.type
            }
            try format(bodyOf: &request)
        } catch {
            let kind: RESTError.Kind = (error as? RESTError)?.kind ?? .invalidRequest
            throw RESTError(kind, "the body cannot be sent: \(error)", request: request, cause: error)
        }
        return request
    }

    private func ownBaseURL(insteadOf baseURL: URL) -> URL? {
        guard let (text, usualText) = ownServer, let own = URL(string: text) else { return nil }
        let usual = usualText.flatMap { URL(string: $0) }
        let isUsual =
            baseURL.origin == usual?.origin && baseURL.path.split(separator: "/") == usual?.path.split(separator: "/")
        return isUsual || baseURL.origin == own.origin || baseURL.host == RESTClient.placeholderHost ? own : nil
    }

    private func url(under baseURL: URL) throws -> URL {
        if let problem = template.problem { throw RESTError(.invalidRequest, problem) }
        let baseURL = ownBaseURL(insteadOf: baseURL) ?? baseURL
        guard baseURL.isHTTP, var components = URLComponents(url: baseURL, resolvingAgainstBaseURL: true) else {
            throw RESTError(.invalidRequest, "the base URL must be an http or https URL with a valid host and port")
        }

        if let portNumber {
            guard portNumber >= 1, portNumber <= 65535 else {
                throw RESTError(.invalidRequest, "the port must be from 1 to 65535, not \(portNumber)")
            }
            components.port = portNumber
        }
        if template.isURL {
            guard let own = URLComponents(string: path), own.url?.hasSameOrigin(as: components.url ?? baseURL) == true,
                own.user == nil
            else {
                throw RESTError(
                    .invalidRequest, "a whole URL must be on the client's own origin; make a client for any other")
            }
            (components.percentEncodedPath, components.percentEncodedQuery) = (own.percentEncodedPath, nil)
        }
        var whole = PercentEncoding.complete(components.percentEncodedPath)
        if !path.isEmpty, !template.isURL {
            if whole.hasSuffix("/") { whole.removeLast() }
            whole += path.hasPrefix("/") ? path : "/" + path
        }
        components.percentEncodedPath = whole.isEmpty ? "/" : whole
        let queries = [
            components.percentEncodedQuery ?? "", template.query, parameters.urlEncoded, includeParameters.urlEncoded,
        ]
        let query = queries.filter { !$0.isEmpty }.joined(separator: "&")
        components.percentEncodedQuery = query.isEmpty ? nil : PercentEncoding.complete(query)
        components.fragment = nil
        guard let url = components.url else { throw RESTError(.invalidRequest, "'\(path)' does not make a URL") }
        return url
    }
}
