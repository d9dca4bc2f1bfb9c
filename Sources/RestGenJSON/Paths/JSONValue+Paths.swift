extension JSONValue {
    /// The value at a path; nil if a step is missing or meets the wrong kind of value.
    public subscript(path: JSONPath) -> JSONValue? {
        var current: JSONValue? = self
        for step in path.steps {
            switch step {
            case .key(let key): current = current?[key]
            case .index(let index): current = current?[index]
            }
        }
        return current
    }

    /// Puts a value at a path, making the objects and arrays on the way and padding arrays with null.
    package mutating func set(_ value: JSONValue, at path: JSONPath) {
        set(value, at: path.steps[...])
    }

    private mutating func set(_ value: JSONValue, at steps: ArraySlice<JSONPath.Step>) {
        switch steps.first {
        case nil:
            self = value
        case .key(let key):
            var members = object ?? JSONObject()
            self = .null  // Leaves `members` as the only owner, so that it changes in place.
            var member = members[key] ?? .null
            member.set(value, at: steps.dropFirst())
            members[key] = member
            self = .object(members)
        case .index(let index):
            var items = array ?? []
            let padding = [JSONValue](repeating: .null, count: max(0, (index < 0 ? -index : index + 1) - items.count))
            items = index < 0 ? padding + items : items + padding
            items[index < 0 ? items.count + index : index].set(value, at: steps.dropFirst())
            self = .array(items)
        }
    }
}
