import Foundation

/// Remembers GET replies that have an `ETag`, asks with `If-None-Match`, and turns a 304 into the remembered reply.
///
/// It always asks the server, so it never gives stale data. Copies share what they remember, in memory only.
public struct RESTETagPlugin: RESTPlugin {
    private struct Entry {
        let response: RESTResponse
        let size: Int
        let stamp: Int
    }

    private struct Store {
        var entries: [String: Entry] = [:]
        var size: Int = 0
        var stamp: Int = 0
    }

    private let capacity: Int
    private let store: Locked<Store> = Locked(Store())

    /// `capacity` is in bytes. Past it, the replies that were used least recently are forgotten.
    public init(capacity: Int = 8 << 20) { self.capacity = max(capacity, 0) }

    /// Forgets every reply, as an app should on log-out.
    public func removeAll() { store.withLock { $0 = Store() } }

    public func intercept(_ request: RESTRequest, next: Next) async throws -> RESTResponse {
        guard request.method == .get, request.reception != .stream, request.headers["If-None-Match"] == nil else {
            return try await next(request)
        }
        // A later plugin may still add a credential, so the client compares the request again as it is sent.
        let lines: [String] = request.headers.map { "\($0.name.lowercased()): \($0.value)" }
        let key = request.url.absoluteString + "\n" + lines.sorted().joined(separator: "\n")
        let known = store.withLock { $0.entries[key]?.response }
        var request = request
        request.headers["If-None-Match"] = known?.headers["ETag"]
        request.remembered = known?.fingerprint
        request.cachePolicy = request.cachePolicy ?? .reloadIgnoringLocalCacheData
        var response = try await next(request)
        if response.status == 304, var known, response.fingerprint == known.fingerprint {
            for name in ["Content-Length", "Content-Type", "Content-Encoding"] { response.headers[name] = nil }
            known.headers.override(with: response.headers)
            response = known
        }
        if response.status < 500 { remember(response, as: key) }
        return response
    }

    private func remember(_ response: RESTResponse, as key: String) {
        let size = (response.content.bytes?.count ?? capacity) &+ key.utf8.count
        let isForbidden = response.headers["Cache-Control"]?.lowercased().contains("no-store") == true
        let isKept =
            response.status == 200 && response.headers["ETag"] != nil && !isForbidden && (0...capacity).contains(size)
        store.withLock { store in
            store.size -= store.entries.removeValue(forKey: key)?.size ?? 0
            guard isKept else { return }
            store.stamp += 1
            store.size += size
            store.entries[key] = Entry(response: response, size: size, stamp: store.stamp)
            while store.size > capacity, let oldest = store.entries.min(by: { $0.value.stamp < $1.value.stamp }) {
                store.entries[oldest.key] = nil
                store.size -= oldest.value.size
            }
        }
    }
}
