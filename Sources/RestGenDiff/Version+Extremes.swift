import RestGenJSON
import RestGenSchema

extension Version {
    /// Values that a writer of the field may send, among them those most likely to pass the reader's bounds.
    func extremes(of field: Blueprint.Field, against bounds: Constraints = Constraints()) -> [JSONValue] {
        let salts = bounds.pattern == nil ? 1...2 : 1...24
        let usual = salts.map { sample(field.shape, field.constraints, named: field.name, salt: $0) }
        let all = usual + extremes(of: field.shape.unwrapped, field.constraints, bounds, depth: 0)
        return all.filter { !$0.isNull && fault(in: $0, as: field, by: .server) == nil }
    }

    private func extremes(of shape: Shape, _ own: Constraints, _ bounds: Constraints, depth: Int) -> [JSONValue] {
        guard depth < 8 else { return [] }
        let lengths = [1, 0, bounds.maxLength.map { min($0, 1 << 20) + 1 }, own.minLength].compactMap { $0 }.filter {
            (0...1 << 20).contains($0)
        }
        switch shape {
        case .optional(let inner):
            return extremes(of: inner, own, bounds, depth: depth + 1)
        case .coded(.table(let pairs), _):
            return pairs.map(\.wire)
        case .coded(let codec, let inner):
            return ([sample(inner)] + extremes(of: inner, own, bounds, depth: depth + 1)).compactMap(codec.write)
        case .list(let item):
            let items = extremes(of: item, Constraints(), Constraints(), depth: depth + 1)
            return lengths.filter { $0 <= 10_000 }.map { .array(Array(repeating: sample(item), count: $0)) }
                + items.map { [$0] }
        case .map(let item):
            return lengths.filter { $0 <= 10_000 }.map {
                .object(JSONObject((0..<$0).map { ("key\($0)", sample(item)) }))
            }
        case .named(let type):
            switch blueprint.definition(type) {
            case .enumeration(let listed): return listed.values
            case .union(let union): return union.variants.map { tagged(sample($0.shape), as: $0, of: union) }
            case .object, .alias: return []
            }
        case .scalar(.bool):
            return [true, false]
        case .scalar(.json):
            return ["text", 1, true, [], [:], ["key": 1]]
        case .scalar(.string):
            let fitting = sample(shape, own).string ?? ""
            let padded = lengths.flatMap {
                [
                    String(repeating: "a", count: $0),
                    String((fitting + String(repeating: fitting.last ?? "a", count: $0)).prefix($0)),
                ]
            }
            return (padded + ["A", "1", " ", "é-_.!"]).map(JSONValue.string)
        case .scalar(let scalar) where scalar.isNumber:
            let limits: [Double] = [bounds.max, bounds.min, own.max, own.min].compactMap { $0?.double }
            let near = limits.flatMap { limit -> [Double] in
                let steps: [Double] = [1, -1, 0.5, -0.5]
                return steps.map { limit + $0 } + [limit.rounded(.down) + 1, limit.rounded(.up) - 1]
            }
            var numbers: [JSONNumber] = near.compactMap { Int64(exactly: $0).map { JSONNumber($0) } ?? JSONNumber($0) }
            numbers += [own.min, own.max].compactMap { $0 }
            return [1.5, 0, 1, 2, -1] + numbers.map(JSONValue.number)
        case .scalar:
            return []
        }
    }

    func tagged(_ value: JSONValue, as variant: Blueprint.Variant, of union: Blueprint.Union) -> JSONValue {
        guard let tag = union.tag, value.object != nil else { return value }
        return value.setting(.string(variant.name), at: JSONPath(key: tag))
    }
}
