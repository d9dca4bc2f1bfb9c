/// Where a credential travels in a request.
#if compiler(>=6.3)
    @nonexhaustive
#endif
public enum RESTAuthScheme: Hashable, Sendable {
    /// `Authorization: Basic`, with a user name and a password.
    case basic
    /// `Authorization: Bearer`.
    case bearer
    /// A header of this name, whose value is the prefix and then the credential.
    case header(String, prefix: String = "")
    /// A query parameter of this name.
    case query(String)
    /// A cookie of this name, beside any others.
    case cookie(String)

    func apply(_ secret: String?, to request: inout RESTRequest) {
        switch self {
        case .basic:
            Self.header("Authorization", prefix: "Basic ").apply(secret, to: &request)
        case .bearer:
            Self.header("Authorization", prefix: "Bearer ").apply(secret, to: &request)
        case .header(let name, let prefix):
            request.secretHeaders.insert(name)
            if let secret { request.headers[name] = prefix + secret }
        case .query(let name):
            request.secretParameters.insert(name)
            if let secret { request.url = request.url.setting(parameter: name, to: secret) }
        case .cookie(let name):
            if let secret { request.addCookie(name, [secret]) }
        }
    }
}
