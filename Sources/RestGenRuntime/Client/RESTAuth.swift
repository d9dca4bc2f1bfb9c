import Foundation

/// The credentials that a client holds. Each route says whether one is sent, and where.
public struct RESTAuth: Sendable, CustomStringConvertible, CustomReflectable {
    struct Credential: Sendable {
        /// Where it travels when the route does not say.
        let scheme: RESTAuthScheme?
        let source: TokenSource
    }

    let credentials: [Credential]

    /// A fixed token, sent as `Authorization: Bearer` unless the route names another place.
    public static func bearer(_ token: String) -> RESTAuth { key(token, in: .bearer) }

    /// A user name and password, sent only as `Authorization: Basic`.
    public static func basic(username: String, password: String) -> RESTAuth {
        let token: @Sendable () throws -> String = {
            guard !username.utf8.contains(0x3A) else { throw ValueFault("a basic user name cannot hold a colon") }
            return Data("\(username):\(password)".utf8).base64EncodedString()
        }
        // A password could be guessed from its hash, so only one as long as a key helps to name the account.
        let name = password.utf8.count < 20 ? username : "\(username):\(password)"
        return RESTAuth(.basic, TokenSource(name: name, fixed: "\(username):\(password)", token: token, refresh: nil))
    }

    /// A fixed API key. `scheme` is needed only for routes that do not say where a key travels.
    public static func key(_ key: String, in scheme: RESTAuthScheme? = nil) -> RESTAuth {
        RESTAuth(scheme, TokenSource(name: key, fixed: key, token: { key }, refresh: nil))
    }

    /// A token that `refresh` replaces when a server answers 401.
    ///
    /// All calls that meet the 401 share one refresh, and each is then sent once more.
    public static func refreshing(
        _ token: String?, in scheme: RESTAuthScheme = .bearer, refresh: @escaping @Sendable () async throws -> String
    ) -> RESTAuth {
        let current = Locked<String?>(token)
        let source = TokenSource(name: token, fixed: nil) {
            current.withLock { $0 }
        } refresh: {
            let fresh = try await refresh()
            current.withLock { $0 = fresh }
        }
        return RESTAuth(scheme, source)
    }

    /// A token that is kept elsewhere, such as the keychain, and is asked for before each request.
    ///
    /// `refresh` runs as in ``refreshing(_:in:refresh:)``, and stores the new token where `token` finds it.
    public static func provider(
        in scheme: RESTAuthScheme = .bearer, token: @escaping @Sendable () async throws -> String?,
        refresh: (@Sendable () async throws -> Void)? = nil
    ) -> RESTAuth {
        RESTAuth(scheme, TokenSource(name: nil, fixed: nil, token: token, refresh: refresh))
    }

    /// Both credentials, for an API whose routes differ in the kind that they take.
    public func and(_ other: RESTAuth) -> RESTAuth { RESTAuth(credentials: credentials + other.credentials) }

    public var description: String { "RESTAuth(hidden)" }

    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension RESTAuth {
    private init(_ scheme: RESTAuthScheme?, _ source: TokenSource) {
        self.init(credentials: [Credential(scheme: scheme, source: source)])
    }

    /// The best credential for a route that takes any of `schemes`, and where it travels.
    ///
    /// One that has a place of its own goes there. A token can stand in for a key, but a password never for either.
    func credential(for schemes: [RESTAuthScheme]) -> (source: TokenSource, scheme: RESTAuthScheme)? {
        for wanted in schemes.isEmpty ? credentials.compactMap(\.scheme) : schemes {
            if let exact = credentials.first(where: { $0.scheme == wanted }) { return (exact.source, wanted) }
        }
        let places = schemes.filter { $0 != .basic }
        guard let place = places.first(where: { $0 != .bearer }) ?? places.first,
            let other = credentials.first(where: { $0.scheme == nil })
                ?? credentials.first(where: { $0.scheme != .basic })
        else { return nil }
        return (other.source, place)
    }
}
