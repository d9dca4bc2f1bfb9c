@_exported import RestGenBackend
import RestGenHTTPServer
import RestGenWire

/// A stateful backend for a schema, which runs inside the app or the test. It is safe to use from any thread.
public final class MockServer: Sendable {
    package let backend: Backend
    /// Nil if every body is JSON.
    let formats: RESTBlueprint.Formats?
    let settings: Locked<MockSettings>
    let listeners: Locked<[HTTPListener]?> = Locked(nil)
    let sessionRoutes: Locked<[SessionRoute]> = Locked([])

    /// A mock of a generated blueprint. A new store is seeded with the fixtures; a used one keeps its records, and
    /// if they no longer fit the schema, this throws a `MockError` and leaves them as they were.
    public init(_ blueprint: RESTBlueprint, store: any RESTRecordStore = RESTMemoryStore(), seed: UInt64 = 1) throws {
        (backend, settings) = (try Backend(blueprint, store: store, seed: seed), Locked(MockSettings(seed: seed)))
        formats = blueprint.formats
    }

    /// A mock with no resources, for `add(_:)`.
    public convenience init(store: any RESTRecordStore = RESTMemoryStore()) throws {
        try self.init(blueprint: Blueprint(name: "API"), store: store)
    }

    package init(
        blueprint: Blueprint, store: any RESTRecordStore = RESTMemoryStore(), seed: UInt64 = 1, data: JSONValue? = nil,
        formats: RESTBlueprint.Formats? = nil
    ) throws {
        backend = try Backend(blueprint, store: store, seed: seed, data: data)
        settings = Locked(MockSettings(seed: seed))
        self.formats = formats
    }
}
