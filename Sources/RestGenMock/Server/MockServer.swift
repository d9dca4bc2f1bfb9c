import Foundation
import RestGenBlueprint
import RestGenRuntime

/// A stateful backend for a schema, which runs inside the app or the test. It is safe to use from any thread.
public final class MockServer: Sendable {
    let store: any RESTRecordStore
    let seed: UInt64
    /// Collections that stand in for the fixtures.
    let data: JSONValue?
    /// Held for the whole of each transaction. No code of the user's but the store's runs under it.
    let database: Locked<Catalog>
    let settings: Locked<Settings>
    /// What a front keeps for as long as the mock lives.
    package let attachments: Locked<[String: any Sendable]> = Locked([:])

    /// A mock of a generated blueprint. A new store is seeded with the fixtures; a used one keeps its records, and
    /// if they no longer fit the schema, this throws a `MockError` and leaves them as they were.
    public convenience init(
        _ blueprint: RESTBlueprint, store: any RESTRecordStore = RESTMemoryStore(), seed: UInt64 = 1
    ) throws {
        try self.init(blueprint: Blueprint(json: JSONValue(parsing: blueprint.json)), store: store, seed: seed)
    }

    /// A mock with no resources, for `add(_:)`.
    public convenience init(store: any RESTRecordStore = RESTMemoryStore()) throws {
        try self.init(blueprint: Blueprint(name: "API"), store: store)
    }

    package init(
        blueprint: Blueprint, store: any RESTRecordStore = RESTMemoryStore(), seed: UInt64 = 1, data: JSONValue? = nil
    ) throws {
        (self.store, self.seed, self.data) = (store, seed, data)
        database = Locked(Catalog(blueprint, seed: seed))
        settings = Locked(Settings(seed: seed))
        try transact { try Seeding(transaction: $0, data: data, now: Date()).open() }
    }

    package var blueprint: Blueprint { catalog.blueprint }

    var catalog: Catalog { database.withLock { $0 } }

    /// Runs `work` alone, and keeps its changes unless it throws. A request passes the catalog that routed it.
    func transact<Value>(in routed: Catalog? = nil, _ work: (Transaction) throws -> Value) throws -> Value {
        try database.withLock { catalog in
            let transaction = Transaction(store: store, catalog: routed ?? catalog)
            let value = try work(transaction)
            try transaction.commit()
            return value
        }
    }
}
