/// Resource objects to flat records.
///
/// What has no place among the fields goes under `$meta`, `$links` and `$relationships`. No attribute can have such a name.
extension JSONAPIType {
    /// `place` is the object's JSON pointer. A request is held to what the schema says, and a reply is not.
    func record(of resource: JSONValue, at place: String, isRequest: Bool = false) throws -> JSONObject {
        guard resource.object != nil else { throw BodyFault("\(place) must be a resource object") }
        func members(_ name: String) throws -> JSONObject {
            // PHP writes an empty object as an empty list.
            guard let value = resource[name], !value.isNull, value != [] else { return [:] }
            guard let object = value.object else { throw BodyFault("\(place)/\(name) must be an object") }
            return object
        }
        var record = try members("attributes")
        if isRequest {
            try Self.check(resource, isOneOf: [name], at: place)
            record = JSONObject(
                record.filter { $0.key != key && relationship(holding: $0.key) == nil }.map { ($0.key, $0.value) })
        }
        if let id = resource["id"], !id.isNull { record[key] = Self.key(id, isNumeric: isNumeric) }
        var unknown = JSONObject()
        for (name, value) in try members("relationships") {
            guard let linkage = value["data"] else {
                if isRequest { throw BodyFault("\(place)/relationships/\(name) needs 'data'") }
                continue
            }
            guard let relationship = self[name] else {
                unknown[name] = ["data": linkage]
                continue
            }
            try relationship.read(
                linkage, into: &record, at: "\(place)/relationships/\(name)/data", isRequest: isRequest)
        }
        if !unknown.isEmpty, !isRequest { record["$relationships"] = .object(unknown) }
        for name in ["meta", "links"] { record["$" + name] = resource[name] }
        return record
    }

    /// An `id` as the flat record has it. One that should be a number and is not is left for the model to refuse.
    static func key(_ id: JSONValue, isNumeric: Bool) -> JSONValue {
        guard let text = id.scalarText else { return id }
        return (isNumeric ? Int64(text) : nil).map { .number(JSONNumber($0)) } ?? .string(text)
    }

    fileprivate static func check(_ object: JSONValue, isOneOf types: [String], at place: String) throws {
        guard let type = object["type"]?.string else { throw BodyFault("\(place) needs a 'type'") }
        guard object["id"].map({ $0.string != nil }) ?? true else { throw BodyFault("\(place)/id must be a string") }
        if types.contains(type) { return }
        throw BodyFault("\(place)/type must be '\(types.joined(separator: "' or '"))', not '\(type)'", status: 409)
    }
}

extension JSONAPIType.Relationship {
    func read(_ linkage: JSONValue, into record: inout JSONObject, at place: String, isRequest: Bool) throws {
        func key(of identifier: JSONValue) throws -> JSONValue {
            guard let id = identifier["id"], id.scalarText != nil else {
                throw BodyFault("\(place) must name a resource by its 'type' and 'id'")
            }
            if isRequest { try JSONAPIType.check(identifier, isOneOf: type.map { [$0] } ?? words.keys, at: place) }
            return JSONAPIType.key(id, isNumeric: isNumeric)
        }
        if isMany {
            guard let items = linkage.isNull && !isRequest ? [] : linkage.array else {
                throw BodyFault("\(place) must be a list")
            }
            record[self.key] = .array(try items.map(key))
        } else {
            record[self.key] = linkage.isNull ? .null : try key(of: linkage)
            if let typeKey { record[typeKey] = linkage["type"]?.string.map { words[$0] ?? .string($0) } ?? .null }
        }
    }
}
