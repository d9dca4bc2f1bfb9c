import Foundation
import RestGenRuntime
import RestGenWire

/// The credentials that a mock accepts.
public struct MockCredentials: Sendable {
    private let accepts: @Sendable (String) -> Bool

    /// Any token, key or password, so long as one is sent.
    public static let any: MockCredentials = matching { !$0.isEmpty }

    /// This bearer token or key.
    public static func token(_ token: String) -> MockCredentials { matching { $0 == token } }

    /// This user and password.
    public static func basic(user: String, password: String) -> MockCredentials { token(user + ":" + password) }

    /// Whatever a test accepts. It gets the token or key, or `user:password`.
    public static func matching(_ accepts: @escaping @Sendable (String) -> Bool) -> MockCredentials {
        MockCredentials(accepts: accepts)
    }

    /// Throws a 401 for a missing credential that the route requires, and for any that is wrong.
    package func check(_ request: MockRequest, for auth: RouteAuth) throws {
        guard let scheme = auth.scheme else { return }
        let secrets = scheme.choices.compactMap { Self.secret(in: request, $0) }
        if secrets.isEmpty ? auth == .optional(scheme) : secrets.contains(where: accepts) { return }
        var refusal = Refusal(
            status: 401, message: secrets.isEmpty ? "the route needs credentials" : "the credentials are not accepted")
        if let kind = scheme.choices.first(where: { $0 == .basic || $0 == .bearer }) {
            refusal.headers["WWW-Authenticate"] = (kind == .basic ? "Basic" : "Bearer") + " realm=\"restgen\""
        }
        throw refusal
    }

    private static func secret(in request: MockRequest, _ scheme: AuthScheme) -> String? {
        func header(_ name: String, after prefix: String) -> String? {
            request.headers[name].flatMap {
                $0.lowercased().hasPrefix(prefix.lowercased()) ? String($0.dropFirst(prefix.count)) : nil
            }
        }
        return switch scheme {
        case .basic:
            header("Authorization", after: "Basic ").flatMap(Base64.data).map { String(decoding: $0, as: UTF8.self) }
        case .bearer: header("Authorization", after: "Bearer ")
        case .header(let name, let prefix): header(name, after: prefix)
        case .query(let name): request.form.texts(name).last
        case .cookie(let name):
            request.headers["Cookie"]?.split(separator: ";").map { $0.drop { $0 == " " } }
                .first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
        case .anyOf: nil
        }
    }
}
