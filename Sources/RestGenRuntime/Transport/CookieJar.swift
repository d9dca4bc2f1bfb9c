import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// The cookies of one account. Each goes back only to the origin that set it.
final class CookieJar: Sendable {
    private struct State {
        var cookies: [String: [HTTPCookie]] = [:]
        var session: UUID = UUID()
        var changedAt: Moment = .never
    }

    /// Whether the account has no credential, so that its cookies alone say who it is.
    let isAnonymous: Bool
    private let state: Locked<State> = Locked(State())

    init(isAnonymous: Bool) { self.isAnonymous = isAnonymous }

    /// Another after each sign-in; nil until it has been given a cookie.
    var session: UUID? { state.withLock { $0.changedAt == .never ? nil : $0.session } }

    /// When a reply last changed a cookie.
    var changedAt: Moment { state.withLock { $0.changedAt } }

    func startSession() { state.withLock { $0.session = UUID() } }

    /// `shared` is the storage of the app's own session, which then takes the place of this jar's.
    func header(for url: URL, shared: HTTPCookieStorage?) -> String? {
        let path = url.path(percentEncoded: true) + "/"
        let cookies = (shared?.cookies(for: url) ?? state.withLock { $0.cookies[url.origin] } ?? []).filter {
            Self.isFresh($0) && path.hasPrefix($0.path.hasSuffix("/") ? $0.path : $0.path + "/")
                && (shared == nil || !$0.isSecure || url.scheme == "https")
        }
        return cookies.isEmpty ? nil : cookies.map { "\($0.name)=\($0.value)" }.joined(separator: "; ")
    }

    func take(from response: RESTResponse, at url: URL, shared: HTTPCookieStorage?) {
        guard let text = response.headers["Set-Cookie"] else { return }
        let cookies = HTTPCookie.cookies(withResponseHeaderFields: ["Set-Cookie": text], for: url)
        shared?.setCookies(cookies, for: url, mainDocumentURL: nil)
        state.withLock { state in
            let old = state.cookies[url.origin] ?? []
            let kept = old.filter { held in !cookies.contains { $0.name == held.name && $0.path == held.path } }
            let new = Array((kept + cookies).filter(Self.isFresh).suffix(180))
            if Set(old.map { [$0.name, $0.value] }) != Set(new.map { [$0.name, $0.value] }) {
                state.changedAt = .next()
            }
            state.cookies[url.origin] = new
        }
    }

    private static func isFresh(_ cookie: HTTPCookie) -> Bool { cookie.expiresDate.map { $0 > Date() } ?? true }
}
