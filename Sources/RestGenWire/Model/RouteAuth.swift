/// Where credentials go in a request.
package enum AuthScheme: Hashable, Sendable {
    case basic
    case bearer
    case header(name: String, prefix: String)
    case query(name: String)
}

/// Whether a route takes credentials.
package enum RouteAuth: Hashable, Sendable {
    case none
    /// They are sent if the client has any.
    case optional(AuthScheme)
    case required(AuthScheme)

    package var scheme: AuthScheme? {
        switch self {
        case .none: nil
        case .optional(let scheme), .required(let scheme): scheme
        }
    }
}
