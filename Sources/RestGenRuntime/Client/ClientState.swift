import Foundation

/// What a client shares with its copies.
final class ClientState: Sendable {
    private struct JarName: Hashable {
        let identity: ClientIdentity
        let signedInAt: Moment
        /// What plugins have added.
        let credentials: [String]
    }

    /// A plugin that signs each request anew would otherwise leave a jar behind for each.
    private static let jarLimit: Int = 64

    let observers: Locked<[ObjectIdentifier: @Sendable (ClientNotice) -> Void]> = Locked([:])
    /// Writes that read their record first take turns, by its URL.
    let writes: Gate = Gate(limit: 1)
    /// When each account without a credential last signed in or out by cookie.
    let cookieSignIns: Locked<[ClientIdentity: Moment]> = Locked([:])
    /// When a call that may have changed something last ended.
    let writtenAt: Locked<Moment> = Locked(.never)
    private let jars: Locked<[(name: JarName, jar: CookieJar)]> = Locked([])

    var isObserved: Bool { observers.withLock { !$0.isEmpty } }

    func jar(of client: RESTClient, adding credentials: [String]) -> CookieJar {
        let identity = client.identity
        let name = JarName(
            identity: identity, signedInAt: client.tokenChangedAt, credentials: client.account == nil ? credentials : []
        )
        return jars.withLock { jars in
            let jar =
                jars.firstIndex { $0.name == name }.map { jars.remove(at: $0).jar }
                ?? CookieJar(isAnonymous: identity.isAnonymous && credentials.isEmpty)
            jars = jars.suffix(Self.jarLimit) + [(name, jar)]
            return jar
        }
    }
}
