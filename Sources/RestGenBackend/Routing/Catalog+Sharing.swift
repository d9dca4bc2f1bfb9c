import RestGenRuntime
import RestGenWire

extension Catalog {
    private static let recentLimit: Int = 4
    private static let recent: Locked<[(json: [UInt8], catalog: Catalog)]> = Locked([])

    /// A suite makes a mock for each test, so the latest catalogs are kept. They hold nothing that a mock can change.
    static func shared(for blueprint: RESTBlueprint, seed: UInt64) throws -> Catalog {
        let json = Array(blueprint.json.utf8)
        if let known = recent.withLock({ $0.last { $0.catalog.seed == seed && $0.json == json } }) {
            return known.catalog
        }
        let catalog = Catalog(try Blueprint(json: JSONValue(parsing: blueprint.json)), seed: seed)
        recent.withLock { $0 = $0.suffix(recentLimit - 1) + [(json, catalog)] }
        return catalog
    }
}
