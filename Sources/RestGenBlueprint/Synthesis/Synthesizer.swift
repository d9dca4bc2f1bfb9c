import RestGenJSON

/// Makes plausible values in wire form. The same blueprint, seed and salt always give the same value.
///
/// Synthesised records take the salts 1, 2 and so on, and generated `fixture()` functions take 0.
package struct Synthesizer: Sendable {
    let blueprint: Blueprint
    let seed: UInt64
    /// The key field of each resource, by the name of its object.
    let keys: [String: String]
    /// For each type, how deep its smallest value is; `Int.max` if it has no end.
    let heights: [Int]

    package init(blueprint: Blueprint, seed: UInt64) {
        (self.blueprint, self.seed) = (blueprint, seed)
        var keys: [String: String] = [:]
        for resource in blueprint.resources {
            if let name = blueprint.object(resource.type)?.name { keys[name] = resource.key }
        }
        self.keys = keys
        heights = Self.heights(of: blueprint.types)
    }

    /// An object has every field of its model, with null for an optional that is not set.
    package func value(of shape: Shape, named name: String, constraints: Constraints = .init(), salt: Int) -> JSONValue
    {
        let slot = Slot(owner: "", name: name, seed: seed, salt: salt, constraints: constraints)
        return ValueBuilder(self).value(of: shape.unwrapped, slot)
    }

    /// The field's example, else a value within its constraints, as far as they can be met.
    ///
    /// A key or a `unique` field differs between salts while it has values left, and has its example at salt 1 only.
    /// Integer keys equal their salt. No key depends on the seed, so generated code can name one.
    package func value(for field: Blueprint.Field, in object: String, salt: Int) -> JSONValue {
        ValueBuilder(self).value(for: field, in: object, salt: salt)
    }

    /// Whether `value(for:in:salt:)` finds a value within the field's constraints.
    package func canMeet(_ field: Blueprint.Field, in object: String) -> Bool {
        let builder = ValueBuilder(self)
        _ = builder.value(for: field, in: object, salt: 1)
        return builder.fault == nil
    }

    /// Every resource's records, with their keys and valid foreign keys. Parents come first unless there is a cycle.
    ///
    /// A scope holds the text of each placeholder in the resource's path.
    package func fixtures() throws -> [(resource: Int, scope: [String: String], record: JSONValue)] {
        var seeder = Seeder(self)
        return try seeder.run()
    }

    func height(of shape: Shape) -> Int { Self.height(of: shape, among: heights) }

    private static func height(of shape: Shape, among heights: [Int]) -> Int {
        if case .named(let index) = shape { heights[index] } else { 0 }
    }

    private static func heights(of types: [Blueprint.Definition]) -> [Int] {
        var heights = [Int](repeating: .max, count: types.count)
        var hasChanged = true
        while hasChanged {
            hasChanged = false
            for index in types.indices.reversed() {
                let below: Int? =
                    switch types[index] {
                    case .enumeration: nil
                    case .object(let object):
                        object.fields.lazy.filter(\.isOnModel).map { height(of: $0.shape, among: heights) }.max()
                    case .union(let variants, _): variants.lazy.map { height(of: $0.shape, among: heights) }.min()
                    }
                guard below ?? 0 < heights[index] - 1 else { continue }
                heights[index] = (below ?? 0) + 1
                hasChanged = true
            }
        }
        return heights
    }
}
