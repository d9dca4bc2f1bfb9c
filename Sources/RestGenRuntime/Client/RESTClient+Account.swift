import Foundation

/// The server and the account that a client is set up for. Clients with equal identities may share what they learn.
package struct ClientIdentity: Hashable, Sendable {
    fileprivate let baseURL: URL
    fileprivate let account: String?
    fileprivate let credentials: [String]

    var isAnonymous: Bool { account == nil && credentials.isEmpty }
}

/// Who a client is. Cookies, remembered replies, live objects and the cache are kept apart by this.
extension RESTClient {
    /// Whether it has a credential that can travel in this way.
    package func accepts(_ scheme: RESTAuthScheme) -> Bool { auth?.credential(for: [scheme]) != nil }

    /// The base URL without what could be a credential.
    package var serverName: String { baseURL.withoutQueryOrUser.split(separator: "/").joined(separator: "/") }

    package var identity: ClientIdentity {
        let credentials = account == nil ? sources.map(\.identity) + headerRequest.credentials : []
        return ClientIdentity(baseURL: baseURL, account: account, credentials: credentials)
    }

    /// When it last turned out to be somebody else: by a new token that no refresh brought, or a sign-in by cookie.
    package var accountChangedAt: Moment {
        let signIns = state.cookieSignIns.withLock { $0 }
        return max(tokenChangedAt, signIns.isEmpty ? .never : signIns[identity] ?? .never)
    }

    /// The names that its account goes by from one run to the next: the first credential, and the latest if a refresh
    /// has replaced it. None if the account cannot be told. They are secret.
    package func accountNames(pluginCredentials: [String]?) -> [String] {
        if let account { return ["named " + account] }
        let tokens = sources.map(\.lastingTokens)
        guard let pluginCredentials, !tokens.contains(where: \.isEmpty),
            state.cookieSignIns.withLock({ $0[identity] }) == nil
        else { return [] }
        return [tokens.compactMap(\.first), tokens.compactMap(\.last)].map {
            JSONValue.array(($0 + pluginCredentials).map(JSONValue.string)).description
        }
    }

    /// The credentials that its headers and its plugins' `prepare` put on a request; nil if a plugin throws.
    package func pluginCredentials() async -> [String]? {
        var request = RESTRequest(url: baseURL, headers: headers)
        do {
            for plugin in plugins where !(plugin is RESTReachabilityPlugin) { try await plugin.prepare(&request) }
        } catch {
            return nil
        }
        return request.credentials
    }

    /// The same, if no plugin has to be asked.
    package var knownPluginCredentials: [String]? { plugins.isEmpty ? headerRequest.credentials : nil }

    /// Asks each token provider, so that `accountChangedAt` and `accountNames` are up to date.
    package func confirmAccount() async {
        guard account == nil else { return }
        for source in sources { await source.confirm() }
    }

    var tokenChangedAt: Moment { account == nil ? sources.map(\.changedAt).max() ?? .never : .never }

    /// A write that changes the cookies of a client without a credential has signed it in or out. Rails renews its
    /// cookie at every reply, so after the first time a resource's own actions do not count.
    func noteSignIn(by endpoint: RESTEndpoint, jar: CookieJar, since started: Moment) {
        guard jar.isAnonymous, endpoint.method != .get, endpoint.method != .head, jar.changedAt > started else {
            return
        }
        let identity = identity
        state.cookieSignIns.withLock { signIns in
            guard endpoint.effect == nil || signIns[identity] == nil else { return }
            signIns[identity] = started
            jar.startSession()
        }
    }

    private var sources: [TokenSource] { auth?.credentials.map(\.source) ?? [] }

    private var headerRequest: RESTRequest {
        var request = RESTRequest(url: baseURL, headers: headers)
        for case let plugin as RESTHeadersPlugin in plugins { plugin.prepare(&request) }
        return request
    }
}
