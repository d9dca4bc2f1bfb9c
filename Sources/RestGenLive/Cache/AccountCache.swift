import RestGenRuntime

/// The part of a cache that belongs to a client's account. While that cannot be told, nothing is read or written.
@MainActor
final class AccountCache {
    let cache: LiveCache
    private let client: RESTClient
    private var pluginCredentials: [String]?

    init(_ cache: LiveCache, client: RESTClient) {
        (self.cache, self.client) = (cache, client)
        pluginCredentials = client.knownPluginCredentials
        Task { await prepare() }
    }

    func prepare() async {
        if pluginCredentials == nil, names.isEmpty { pluginCredentials = await client.pluginCredentials() }
    }

    /// Nil for a miss. It sees every earlier write.
    func read(_ key: String) async -> JSONValue? { names.isEmpty ? nil : await cache.read(key, of: names) }

    /// Every entry that was written with this group.
    func readAll(in group: String) async -> [JSONValue] {
        names.isEmpty ? [] : await cache.readAll(in: group, of: names)
    }

    /// Returns at once, and keeps the order of writes. Nil removes the entry.
    func write(_ value: JSONValue?, for key: String, group: String? = nil) {
        if case let names = names, !names.isEmpty { cache.write(value, for: key, of: names, group: group) }
    }

    private var names: [String] {
        cache.account.map { ["named " + $0] } ?? client.accountNames(pluginCredentials: pluginCredentials)
    }
}
