import Foundation
import RestGenRuntime
import RestGenWire

/// A blueprint with all that is worked out from it once. Adding or dropping a resource makes a new one.
final class Catalog: Sendable {
    typealias Fixture = (resource: Int, scope: Scope, record: JSONValue)

    /// More fixtures than this are made anew for each mock and each reset, to spare the memory.
    private static let keptFixtureLimit: Int = 5000

    let blueprint: Blueprint
    /// Changes with the types and the resources, but not with the routes.
    let fingerprint: String
    let seed: UInt64
    let router: Router
    let synthesizer: Synthesizer
    /// In the order of the blueprint's resources.
    let tables: [Table]
    /// For each resource, the relations that point at it.
    let children: [[(table: Int, relation: Blueprint.Parent)]]
    /// In the order of the blueprint's routes.
    let routes: [PreparedRoute]
    let streamTwins: [(whole: Int, stream: Int)]
    private let bySchemaName: [String: Table]
    private let bySwiftName: [String: Table]
    private let byEscapedName: [String: Table]
    private let keptFixtures: Locked<[Fixture]?> = Locked(nil)

    init(_ blueprint: Blueprint, seed: UInt64) {
        (self.blueprint, self.seed) = (blueprint, seed)
        var shape = blueprint
        shape.routes = []
        fingerprint = ContentHash.text(of: Data(shape.json.description.utf8))
        (router, streamTwins) = (Router(blueprint), blueprint.streamTwins)
        synthesizer = Synthesizer(blueprint: blueprint, seed: seed)
        let routes = Dictionary(grouping: blueprint.routes, by: \.resource)
        let tables = blueprint.resources.indices.map { Table(index: $0, in: blueprint, routes: routes[$0] ?? []) }
        func named(by name: (Table) -> String) -> [String: Table] {
            Dictionary(tables.map { (name($0), $0) }) { first, _ in first }
        }
        self.tables = tables
        bySchemaName = named(by: \.name)
        bySwiftName = named(by: \.resource.swiftName)
        byEscapedName = named(by: \.escapedName)
        self.routes = blueprint.routes.map { PreparedRoute($0, table: $0.resource.map { tables[$0] }) }
        var children = [[(table: Int, relation: Blueprint.Parent)]](repeating: [], count: tables.count)
        for table in tables {
            for parent in table.references { children[parent.resource].append((table.index, parent)) }
        }
        self.children = children
    }

    func fixtures() throws -> [Fixture] {
        if let kept = keptFixtures.withLock({ $0 }) { return kept }
        let made = try synthesizer.fixtures()
        if made.count <= Self.keptFixtureLimit { keptFixtures.withLock { $0 = made } }
        return made
    }

    /// The resource of a name in the schema, or in Swift.
    func table(named name: String) throws -> Table {
        guard let table = bySchemaName[name] ?? bySwiftName[name] else {
            throw MockError("the mock has no resource '\(name)'; it has \(tables.map(\.name).joined(separator: ", "))")
        }
        return table
    }

    func table(of model: any RESTModel.Type) throws -> Table {
        try bySwiftName["\(model)"] ?? table(named: "\(model)")
    }

    /// The resource that a collection of the store belongs to.
    func table(holding collection: String) -> Table? { byEscapedName[RecordAddress.stem(of: collection)] }

    /// Runs checks of a request's values, and throws `Invalid` with all that they find.
    ///
    /// - Parameter isText: Whether scalars may be spelled as text, as in a form or a query.
    func checking<Value>(isText: Bool = false, _ checks: (inout ValueChecker) throws -> Value) throws -> Value {
        let (result, faults) = ValueChecker.run(
            as: isText ? .form : .server, types: blueprint.definition, checks)
        guard let result, faults.isEmpty else {
            throw Invalid(faults.map { .init(path: $0.path, message: $0.message) })
        }
        return result
    }

    /// The value as the mock keeps it.
    func accepted(_ value: JSONValue, as shape: Shape, isText: Bool = false) throws -> JSONValue {
        try checking(isText: isText) { synthesizer.completed(try $0.check(value, as: shape)) }
    }

    /// What `json` gives these fields, as the mock keeps it. With `isWhole`, a required one must be there.
    func values(
        of fields: [Blueprint.Field], in json: JSONValue, extrasOf object: Blueprint.Object? = nil,
        isText: Bool = false,
        isWhole: (Blueprint.Field) -> Bool
    ) throws -> (values: [String: JSONValue], extras: JSONObject) {
        try checking(isText: isText) { checker in
            let values = try checker.values(of: fields, in: json, isWhole: isWhole)
            let extras = try object.map { try checker.extras(of: $0, besides: $0.fields, in: json) }
            return (synthesizer.completed(values, of: fields), synthesizer.completed(extras ?? []))
        }
    }
}
