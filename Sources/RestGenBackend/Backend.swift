import Foundation
import RestGenWire

/// Turns a request into a response, by a blueprint and the records of a store. It is safe to use from any thread.
package final class Backend: Sendable {
    /// The header of a reply that names the request's query parameters that had no effect on it.
    package static let ignoredHeader: String = "Mock-Ignored-Parameters"

    /// What of the data the store did not take as it was given.
    package let dataChanges: [DataChanges.Change]
    private let store: any RESTRecordStore
    private let repeats: Locked<RepeatedRequests> = Locked(RepeatedRequests())
    /// Collections that stand in for the fixtures.
    private let data: JSONValue?
    /// Held for the whole of each transaction. No code of the user's but the store's runs under it.
    private let database: Locked<IndexedStore>
    /// The database's catalog again, so that routing a request does not wait for another's transaction.
    private let routing: Locked<Catalog>
    /// Held from a write's reading of the clock to its commit, so that a later write never has an earlier time.
    private let writing: NSLock = NSLock()
    private let replies: Locked<ReplyCache> = Locked(ReplyCache())

    package convenience init(_ blueprint: RESTBlueprint, store: any RESTRecordStore, seed: UInt64) throws {
        try self.init(Catalog.shared(for: blueprint, seed: seed), store: store, data: nil)
    }

    package convenience init(_ blueprint: Blueprint, store: any RESTRecordStore, seed: UInt64, data: JSONValue?) throws
    {
        try self.init(Catalog(blueprint, seed: seed), store: store, data: data)
    }

    private init(_ catalog: Catalog, store: any RESTRecordStore, data: JSONValue?) throws {
        let indexed = IndexedStore(store, catalog: catalog)
        try indexed.startIfEmpty()
        dataChanges = try indexed.transact { try StoreSeeder(transaction: $0, data: data, now: Date()).open() }.all
        (self.store, self.data, database, routing) = (store, data, Locked(indexed), Locked(catalog))
    }

    package var blueprint: Blueprint { catalog.blueprint }

    var catalog: Catalog { routing.withLock { $0 } }

    /// The schema's name for a resource. One that has yet to be added is known by the name as given.
    package func schemaName(_ name: String) -> String { (try? catalog.table(named: name).name) ?? name }

    package func route(_ request: MockRequest) -> RoutedRequest { RoutedRequest(request, in: catalog) }

    /// Runs the route's action. Whatever goes wrong becomes an error in the API's own shape.
    package func response(
        to routed: RoutedRequest, serializer: MockSerializer, now: () -> Date, ignoresUnknownParameters: Bool
    ) -> RESTResponse {
        do {
            let (request, match) = (routed.request, try routed.match.get())
            func perform() throws -> RESTResponse {
                let call = try RouteCall(request, match: match, catalog: routed.catalog)
                let unwrap = call.route.body?.part == .value ? nil : serializer.request
                let content = try RequestContent(
                    request, body: call.route.body, blueprint: routed.catalog.blueprint, unwrap: unwrap)
                func act() throws -> ActionResult {
                    let time = now()
                    return try transact(in: routed.catalog) {
                        try ActionRunner(
                            call: call, content: content, transaction: $0, now: time,
                            ignoresUnknownParameters: ignoresUnknownParameters
                        ).perform()
                    }
                }
                let result = try call.route.method == "GET" ? act() : writing.withLock(act)
                return routed.catalog.completing(try result.response(to: call, serializer: serializer), to: call.route)
            }
            if let rule = routed.route?.idempotency, let key = request.headers[rule.header] {
                return try repeats.withLock {
                    try $0.reply(to: [request.path, key], lifetime: rule.lifetime, now: now(), orElse: perform)
                }
            }
            // A serializer may answer differently each time.
            guard let route = routed.prepared, route.isListing, serializer.list == nil,
                let revision = try store.revision()
            else { return try perform().unlessKnown(to: request) }
            let key = ReplyCache.Key(
                route: route, target: ExactText(request.target), origin: ExactText(request.origin),
                ignoresUnknownParameters: ignoresUnknownParameters)
            if let kept = replies.withLock({ $0.reply(for: key, at: revision) }) {
                return kept.unlessKnown(to: request)
            }
            let response = try perform()
            replies.withLock { $0.keep(response, for: key, at: revision) }
            return response.unlessKnown(to: request)
        } catch {
            return routed.response(for: error)
        }
    }

    package func reset(now: Date) throws {
        try repeats.withLock { repeats in
            repeats = RepeatedRequests()
            try transact { try StoreSeeder(transaction: $0, data: data, now: now).reset() }
        }
    }

    package func add(_ resource: MockResource) throws {
        try database.withLock {
            replaceCatalog(of: &$0, by: try resource.added(to: $0.catalog))
        }
    }

    package func drop(_ resource: String) throws {
        try database.withLock { indexed in
            let table = try indexed.catalog.table(named: resource)
            let smaller = try indexed.catalog.blueprint(without: table)
            try indexed.transact { for name in try $0.collections(of: table, in: [:]) { $0.removeAll(in: name) } }
            replaceCatalog(of: &indexed, by: smaller)
        }
    }

    private func replaceCatalog(of indexed: inout IndexedStore, by blueprint: Blueprint) {
        indexed = IndexedStore(store, catalog: Catalog(blueprint, seed: indexed.catalog.seed))
        routing.withLock { $0 = indexed.catalog }
    }

    /// Runs `work` alone. A request passes the catalog that routed it.
    func transact<Value>(in routed: Catalog? = nil, _ work: (Transaction) throws -> Value) throws -> Value {
        try database.withLock { indexed in
            guard let routed, routed !== indexed.catalog else { return try indexed.transact(work) }
            return try IndexedStore(store, catalog: routed).transact(work)
        }
    }
}
