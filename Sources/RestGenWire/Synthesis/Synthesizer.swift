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
        heights = Self.heights(of: blueprint.types, counting: \.isOnModel)
    }

    /// An object has every field of its model, with null for an optional that is not set.
    package func value(of shape: Shape, named name: String, constraints: Constraints = .init(), salt: Int) -> JSONValue
    {
        let request = SampleRequest(owner: "", name: name, seed: seed, salt: salt, constraints: constraints)
        return SampleBuilder(self).value(of: shape.unwrapped, request)
    }

    /// The field's example, else a value within its constraints, as far as they can be met.
    ///
    /// A key or a `unique` field differs between salts while it has values left, and has its example at salt 1 only.
    /// Integer keys equal their salt. No key depends on the seed, so generated code can name one.
    package func value(for field: Blueprint.Field, in object: String, salt: Int) -> JSONValue {
        SampleBuilder(self).value(for: field, in: object, salt: salt)
    }

    /// Whether `value(for:in:salt:)` finds a value within the field's constraints.
    package func canMeet(_ field: Blueprint.Field, in object: String) -> Bool {
        let builder = SampleBuilder(self)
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

    func height(of shape: Shape) -> Int {
        if case .named(let index) = shape { heights[index] } else { 0 }
    }

    /// Settles the types level by level: an object when the last type that it needs is settled, a union at the first.
    package static func heights(of types: [Blueprint.Definition], counting isHeld: (Blueprint.Field) -> Bool) -> [Int] {
        var heights = [Int](repeating: .max, count: types.count)
        var waiting = [Int](repeating: 0, count: types.count)
        var holders = [[Int]](repeating: [], count: types.count)
        for index in types.indices {
            var needs: [Int] = []
            switch types[index] {
            case .enumeration, .alias: break
            case .object(let object):
                for field in object.fields where isHeld(field) {
                    if case .named(let type) = field.shape { needs.append(type) }
                }
                waiting[index] = needs.count
            case .union(let union):
                for case .named(let type) in union.variants.map({ $0.shape }) { needs.append(type) }
                waiting[index] = needs.isEmpty || needs.count < union.variants.count ? 0 : 1
            }
            for type in needs { holders[type].append(index) }
        }
        var (level, height) = (types.indices.filter { waiting[$0] == 0 }, 1)
        while !level.isEmpty {
            var next: [Int] = []
            for index in level {
                heights[index] = height
                for holder in holders[index] {
                    waiting[holder] -= 1
                    if waiting[holder] == 0 { next.append(holder) }
                }
            }
            (level, height) = (next, height + 1)
        }
        return heights
    }
}
