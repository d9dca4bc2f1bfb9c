import RestGenJSON

/// Puts the values of a model's fields at their paths, so that none spoils another.
package struct RecordLayout: Sendable {
    private let fields: [Blueprint.Field]
    /// The paths of more than one step, and those into an array.
    private let deep: [[JSONPath.Step]]

    init(_ object: Blueprint.Object) { self.init(object.fields) }

    package init(_ all: [Blueprint.Field]) {
        fields = all.filter(\.isOnModel)
        deep = fields.map(\.path.steps).filter { if case .key? = $0.first { $0.count > 1 } else { true } }
    }

    package static func isArray(_ fields: [Blueprint.Field]) -> Bool {
        if case .index = fields.first?.path.steps.first { true } else { false }
    }

    /// A field with no value gets its default, or null. Null among the extras is left out.
    package func record(_ values: [String: JSONValue], extras: JSONObject = [:]) -> JSONValue {
        var record = record { field, _ in values[field.name] ?? field.defaultValue ?? .null }
        for (key, value) in extras where !value.isNull { record.set(value, at: JSONPath(key: key)) }
        return record
    }

    /// `make` is told whether the value must be set, because another field lies inside it.
    package func record(_ make: (Blueprint.Field, _ isNeeded: Bool) -> JSONValue) -> JSONValue {
        var record = JSONValue.object(JSONObject())
        var inner: [Blueprint.Field] = []
        for field in fields {
            let steps = field.path.steps
            if steps.count > 1,
                fields.contains(where: { $0.path.steps.count < steps.count && steps.starts(with: $0.path.steps) })
            {
                inner.append(field)
            } else {
                let isNeeded = deep.contains { $0.count > steps.count && $0.starts(with: steps) }
                record.set(make(field, isNeeded), at: counted(steps))
            }
        }
        for field in inner where record[field.path]?.isNull != false && !field.shape.isOptional {
            record.set(make(field, true), at: field.path)
        }
        return record
    }

    /// The path with indices from the start, in arrays long enough that `[0]` and `[-1]` are two items.
    private func counted(_ steps: [JSONPath.Step]) -> JSONPath {
        JSONPath(
            steps: steps.enumerated().map { position, step in
                guard case .index(let index) = step, index < 0 else { return step }
                let used = deep.compactMap { other -> Int? in
                    guard other.count > position, other.starts(with: steps[..<position]),
                        case .index(let index) = other[position]
                    else { return nil }
                    return index
                }
                return .index(max(0, (used.max() ?? 0) + 1) - (used.min() ?? index) + index)
            })
    }
}
