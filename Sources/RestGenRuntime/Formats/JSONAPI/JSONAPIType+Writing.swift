/// Flat records to resource objects.
extension JSONAPIType {
    /// It has only what the record has. `id` is that of the record which a request addresses.
    func resource(of record: JSONValue, id addressed: String? = nil, isRequest: Bool = false) throws -> JSONValue {
        guard let members = record.object else { throw BodyFault("a record of '\(name)' must be an object") }
        let id = members[key]?.scalarText
        if let id, let addressed, id != addressed {
            throw BodyFault("JSON:API cannot change the id of a record, here from '\(addressed)' to '\(id)'")
        }
        var linked = members["$relationships"]?.object ?? [:]
        for (name, relationship) in relationships where !(isRequest && relationship.isDerived) {
            if let linkage = try relationship.linkage(in: members, named: name) { linked[name] = ["data": linkage] }
        }
        let attributes = members.filter {
            ![key, "$meta", "$links", "$relationships"].contains($0.key) && relationship(holding: $0.key) == nil
        }
        var resource: JSONObject = ["type": .string(name)]
        // A resource with no key has one record, and a reply must give that an id too.
        resource["id"] = (addressed ?? id ?? (isRequest ? nil : name)).map(JSONValue.string)
        resource["attributes"] = .object(JSONObject(attributes.map { ($0.key, $0.value) }))
        if !linked.isEmpty { resource["relationships"] = .object(linked) }
        resource["meta"] = members["$meta"]
        if !isRequest { resource["links"] = members["$links"] }
        return .object(resource)
    }
}

extension JSONAPIType.Relationship {
    /// Nil if the record does not name it.
    fileprivate func linkage(in record: JSONObject, named name: String) throws -> JSONValue? {
        let word = typeKey.flatMap { record[$0] }
        guard let value = record[key] else {
            if word == nil { return nil }
            throw BodyFault("the relationship '\(name)' needs its key as well as its type")
        }
        if value.isNull { return isMany ? [] : .null }
        guard let type = type ?? words.first(where: { $0.value == word })?.key ?? word?.string else {
            throw BodyFault("the relationship '\(name)' needs its type as well as its key")
        }
        func identifier(_ key: JSONValue) throws -> JSONValue {
            guard let id = key.scalarText else { throw BodyFault("the relationship '\(name)' holds \(key), not a key") }
            return ["type": .string(type), "id": .string(id)]
        }
        return try isMany ? .array((value.array ?? [value]).map(identifier)) : identifier(value)
    }
}
