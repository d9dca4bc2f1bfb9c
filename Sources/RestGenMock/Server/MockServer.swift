import Foundation
import RestGenBlueprint
import RestGenRuntime

/// A stateful backend for a schema, which runs inside the app or the test. It is safe to use from any thread.
public final class MockServer: Sendable {
    let store: any RESTRecordStore
    let seed: UInt64
    /// Collections that stand in for the fixtures.
    let data: JSONValue?
    /// What of `data` the store did not take as it was given.
    package let dataChanges: Locked<[DataChanges.Change]> = Locked([])
    /// Held for the whole of each transaction. No code of the user's but the store's runs under it.
    let database: Locked<IndexedStore>
    let settings: Locked<Settings>
    let replies: Locked<ReplyCache> = Locked(ReplyCache())
    /// What a front keeps for as long as the mock lives.
    package let attachments: Locked<[String: any Sendable]> = Locked([:])

    /// A mock of a generated blueprint. A new store is seeded with the fixtures; a used one keeps its records, and
    /// if they no longer fit the schema, this throws a `MockError` and leaves them as they were.
    public convenience init(
        _ blueprint: RESTBlueprint, store: any RESTRecordStore = RESTMemoryStore(), seed: UInt64 = 1
    ) throws {
        try self.init(Catalog.shared(for: blueprint, seed: seed), store: store, data: nil)
    }

    /// A mock with no resources, for `add(_:)`.
    public convenience init(store: any RESTRecordStore = RESTMemoryStore()) throws {
        try self.init(blueprint: Blueprint(name: "API"), store: store)
    }

    package convenience init(
        blueprint: Blueprint, store: any RESTRecordStore = RESTMemoryStore(), seed: UInt64 = 1, data: JSONValue? = nil
    ) throws {
        try self.init(Catalog(blueprint, seed: seed), store: store, data: data)
    }

    private init(_ catalog: Catalog, store: any RESTRecordStore, data: JSONValue?) throws {
        (self.store, seed, self.data) = (store, catalog.seed, data)
        let indexed = IndexedStore(store, catalog: catalog)
        try indexed.startIfEmpty()
        database = Locked(indexed)
        settings = Locked(Settings(seed: catalog.seed))
        let changes = try transact { try Seeding(transaction: $0, data: data, now: Date()).open() }
        dataChanges.withLock { $0 = changes.all }
    }

    package var blueprint: Blueprint { catalog.blueprint }

    var catalog: Catalog { database.withLock { $0.catalog } }

    /// Runs `work` alone, and keeps its changes unless it throws. A request passes the catalog that routed it.
    /// It runs again if another mock has written to the same file meanwhile.
    func transact<Value>(in routed: Catalog? = nil, _ work: (Transaction) throws -> Value) throws -> Value {
        try database.withLock { indexed in
            let catalog = routed ?? indexed.catalog
            let used = catalog === indexed.catalog ? indexed : IndexedStore(store, catalog: catalog)
            while true {
                used.startingRevision = try (store as? any SharedRecordStore)?.revision()
                let transaction = Transaction(used)
                let value = try work(transaction)
                do {
                    try transaction.commit()
                    return value
                } catch is IndexedStore.Overtaken {}
            }
        }
    }
}
