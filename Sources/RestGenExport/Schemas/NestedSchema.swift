import RestGenJSON

/// Values at paths, as the schema of the objects and arrays that hold them.
struct NestedSchema {
    private struct Entry {
        var steps: ArraySlice<JSONPath.Step>
        let schema: JSONValue
        let isRequired: Bool
    }

    private var entries: [Entry] = []

    mutating func add(_ schema: JSONValue, at path: JSONPath?, isRequired: Bool = true) {
        entries.append(Entry(steps: (path?.steps ?? [])[...], schema: schema, isRequired: isRequired))
    }

    var schema: JSONValue { entries.isEmpty ? .type("object") : Self.schema(of: entries, isRoot: true) }

    private static func schema(of entries: [Entry], isRoot: Bool = false) -> JSONValue {
        var parts = entries.filter(\.steps.isEmpty).map(\.schema)
        let inner = entries.filter { !$0.steps.isEmpty }
        if !inner.isEmpty {
            // A null on the way is read as a null at the end.
            let holder = container(of: inner)
            parts.append(isRoot || inner.contains(where: \.isRequired) ? holder : holder.orNull)
        }
        return parts.count == 1 ? parts[0] : ["allOf": .array(parts)]
    }

    private static func container(of entries: [Entry]) -> JSONValue {
        var (order, groups) = ([JSONPath.Step](), [JSONPath.Step: [Entry]]())
        for var entry in entries {
            guard let step = entry.steps.popFirst() else { continue }
            if groups[step] == nil { order.append(step) }
            groups[step, default: []].append(entry)
        }
        var (properties, required) = (JSONObject(), [JSONValue]())
        var (items, fromEnd, length) = ([JSONValue](), [JSONValue](), 0)
        for step in order {
            let group = groups[step] ?? []
            let (child, isRequired) = (schema(of: group), group.contains(where: \.isRequired))
            switch step {
            case .key(let key):
                properties[key] = child
                if isRequired { required.append(.string(key)) }
            case .index(let index) where index >= 0:
                items += [JSONValue](repeating: [:], count: max(0, index + 1 - items.count))
                items[index] = child
                if isRequired { length = max(length, index + 1) }
            case .index(let index):
                // JSON Schema cannot count from the end, so it can only say that there is such an item.
                let item = child.documented("Item \(-index) from the end.")
                fromEnd.append(.members(["contains": item, "minContains": .count(isRequired ? nil : 0)]))
                if isRequired { length = max(length, -index) }
            }
        }
        guard properties.isEmpty else {
            return .members(["type": "object", "required": .list(required), "properties": .object(properties)])
        }
        return .members([
            "type": "array", "minItems": .count(length > 0 ? length : nil), "prefixItems": .list(items),
            "allOf": .list(fromEnd),
        ])
    }
}
