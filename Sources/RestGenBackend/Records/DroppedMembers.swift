import RestGenRuntime

/// What a record loses when the schema drops a field, as a list of `{"at": keys, "value": ...}`.
enum DroppedMembers {
    /// Nil if nothing is lost. Items have no names, so a list is kept whole, with what it `became`.
    static func members(of whole: JSONValue, missingFrom record: JSONValue) -> JSONValue? {
        let lost = losses(from: whole, to: record, at: [])
        return lost.isEmpty ? nil : .array(lost)
    }

    /// Puts back each member whose object is still there, and each list that has not changed since.
    static func restoring(_ members: JSONValue?, in stored: JSONValue) -> JSONValue {
        var record = stored
        for member in members?.array ?? [] {
            let steps = (member["at"]?.array ?? []).compactMap(\.string).map(JSONPath.Step.key)
            let (path, parent) = (JSONPath(steps: steps), JSONPath(steps: Array(steps.dropLast())))
            guard let value = member["value"], record[path] == member["became"],
                steps.isEmpty || record[parent]?.object != nil
            else { continue }
            record.set(value, at: path)
        }
        return record
    }

    private static func losses(from old: JSONValue, to new: JSONValue?, at keys: [JSONValue]) -> [JSONValue] {
        guard let new else { return [["at": .array(keys), "value": old]] }
        if let members = old.object, let others = new.object {
            return members.flatMap { losses(from: $0.value, to: others[$0.key], at: keys + [.string($0.key)]) }
        }
        guard let items = old.array, let others = new.array,
            items.count > others.count
                || zip(items, others).contains(where: { !losses(from: $0, to: $1, at: []).isEmpty })
        else { return [] }
        return [["at": .array(keys), "value": old, "became": new]]
    }
}
