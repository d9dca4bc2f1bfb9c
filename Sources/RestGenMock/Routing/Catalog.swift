import RestGenBlueprint
import RestGenRuntime

/// A blueprint with all that is worked out from it once. Adding or dropping a resource makes a new one.
final class Catalog: Sendable {
    let blueprint: Blueprint
    let router: Router
    let synthesizer: Synthesizer
    /// In the order of the blueprint's resources.
    let tables: [Table]
    /// For each resource, the relations that point at it.
    let children: [[(table: Int, relation: Blueprint.Parent)]]
    private let patterns: Locked<[String: Regex<AnyRegexOutput>]> = Locked([:])

    init(_ blueprint: Blueprint, seed: UInt64) {
        self.blueprint = blueprint
        router = Router(blueprint)
        synthesizer = Synthesizer(blueprint: blueprint, seed: seed)
        tables = blueprint.resources.indices.map { Table(index: $0, in: blueprint) }
        var children = [[(table: Int, relation: Blueprint.Parent)]](repeating: [], count: tables.count)
        for table in tables {
            for parent in table.resource.parents { children[parent.resource].append((table.index, parent)) }
        }
        self.children = children
    }

    /// The resource of a name in the schema, or in Swift.
    func table(named name: String) throws -> Table {
        guard
            let table = tables.first(where: { $0.name == name })
                ?? tables.first(where: { $0.resource.swiftName == name })
        else {
            throw MockError("the mock has no resource '\(name)'; it has \(tables.map(\.name).joined(separator: ", "))")
        }
        return table
    }

    func table(of model: any RESTModel.Type) throws -> Table {
        try tables.first { $0.resource.swiftName == "\(model)" } ?? table(named: "\(model)")
    }

    /// How a value of the right type breaks the field's constraints.
    func violation(of field: Blueprint.Field, by wire: JSONValue) -> String? {
        field.constraints.violation(by: field.shape.plain(wire) ?? wire) { pattern, text in
            patterns.withLock { patterns in
                if patterns[pattern] == nil { patterns[pattern] = try? Regex(pattern) }
                return patterns[pattern].map { (try? $0.firstMatch(in: text)) != nil } ?? true
            }
        }
    }
}
