import Foundation

/// The rules for following a 3xx reply. URLSession's own differ by platform, and on Linux leak `Authorization`.
enum Redirect {
    static let limit: Int = 10

    /// All that another origin is sent, since any header of the caller's own could be a credential.
    private static let portableHeaders: Set<String> = [
        "accept", "accept-language", "content-type", "range", "if-range", "if-none-match", "user-agent",
        "accept-encoding", "last-event-id",
    ]

    /// Nil when the reply is to be returned as it is.
    static func request(following response: RESTResponse, to request: RESTRequest) -> RESTRequest? {
        guard let url = response.headers["Location"].flatMap({ request.url.resolving($0) }), url.isHTTP else {
            return nil
        }
        var next = request
        next.url = url
        switch response.status {
        case 307, 308:
            break
        case 301, 302:
            // Browsers turn a write into a GET here, which would report success for data that was never stored.
            guard request.method == .get || request.method == .head else { return nil }
        case 303:
            if request.method != .head { next.method = .get }
            (next.body, next.unformattedBody) = (nil, nil)
            next.headers["Content-Type"] = nil
        default:
            return nil
        }
        let staysHome = url.hasSameOrigin(as: request.url)
        if !staysHome, Redactor(request: next, words: SecretNames.words).bodyHoldsSecret { return nil }
        let likely = request.url.parameterNames.filter { SecretNames.holds($0) && !staysHome }
        for name in request.secretParameters.union(likely) {
            guard let secret = request.url.parameter(name) else { continue }
            if staysHome || url.parameter(name) == secret {
                next.url = next.url.setting(parameter: name, to: staysHome ? secret : nil)
            }
        }
        if !staysHome {
            for (name, _) in request.headers
            where !portableHeaders.contains(name.lowercased()) || request.isSecret(header: name) {
                next.headers[name] = nil
            }
        }
        return next
    }
}
