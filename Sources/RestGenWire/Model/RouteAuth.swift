/// Where credentials go in a request.
package enum AuthScheme: Hashable, Sendable {
    case basic
    case bearer
    case header(name: String, prefix: String)
    case query(name: String)
    case cookie(name: String)
    /// Two or more of the others, of which a request uses one.
    case anyOf([AuthScheme])

    /// Each place that a credential can take.
    package var choices: [AuthScheme] {
        if case .anyOf(let choices) = self { choices } else { [self] }
    }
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

    package var choices: [AuthScheme] { scheme?.choices ?? [] }

    /// The query parameters that can carry a credential.
    package var parameters: [String] { choices.compactMap { if case .query(let name) = $0 { name } else { nil } } }
}
