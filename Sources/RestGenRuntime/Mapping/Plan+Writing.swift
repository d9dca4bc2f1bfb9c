extension Plan {
    func write(_ model: Model, to writer: inout WireWriter) throws {
        if let fault { throw fault }
        try writer.descend()
        if root.isPlain, extra == nil {
            _ = try writeObject(root, of: model, to: &writer)
        } else {
            var json = try tree(root, of: model, over: nil, &writer) ?? (root.items.isEmpty ? [:] : [])
            if let extra, var members = json.object {
                for (key, value) in try tree(field: extra, of: model, &writer)?.object ?? [:]
                where !root.keys.contains(key) {
                    members[key] = value
                }
                json = .object(members)
            }
            writer.json.value(json)
        }
        writer.ascend()
    }

    /// Gives false if the object has no members.
    private func writeObject(_ node: PlanNode, of model: Model, to writer: inout WireWriter) throws -> Bool {
        writer.json.literal("{")
        let start = writer.json.count
        let members = node.members
        for position in 0..<members.count {
            let (member, before) = (members[position], writer.json.count)
            writer.json.raw(member.label, count: member.labelLength)
            let isWritten =
                if member.field < 0 {
                    try writeObject(node.children[position], of: model, to: &writer)
                } else {
                    try write(field: member.field, of: model, to: &writer)
                }
            if isWritten { writer.json.byte(UInt8(ascii: ",")) } else { writer.json.count = before }
        }
        let hasMembers = writer.json.count > start
        writer.json.close(UInt8(ascii: "}"))
        return hasMembers
    }

    private func write(field index: Int, of model: Model, to writer: inout WireWriter) throws -> Bool {

        do {
            return try fields[index].access.write(model, to: &writer)
        } catch {
            throw RESTEncodingError.placing(error, under: fields[index].path?.steps ?? [])
        }
    }

    private func tree(field index: Int, of model: Model, _ writer: inout WireWriter) throws -> JSONValue? {
        let start = writer.json.count
        return try write(field: index, of: model, to: &writer) ? writer.takeValue(from: start) : nil
    }

    /// The general way, for arrays and for fields that overlap: a field inside another is written over it.
    private func tree(
        _ node: PlanNode, of model: Model, over base: JSONValue?, _ writer: inout WireWriter
    ) throws -> JSONValue? {
        var json = base
        let writable = node.fields.filter { fields[$0].access.canWrite }
        let isCovered = base != nil || !writable.isEmpty
        for index in isCovered ? writable : node.fields {
            guard let value = try tree(field: index, of: model, &writer) else { continue }
            json = value
            break
        }
        for (key, child) in zip(node.keys, node.children) {
            guard let value = try tree(child, of: model, over: json?[key], &writer) else { continue }
            var members = json?.object ?? [:]
            members[key] = value
            json = .object(members)
        }
        // Items counted from the end come last, and after those counted from the start.
        let fromStart = node.items.filter { $0.index >= 0 }
        let fromEnd = node.items.filter { $0.index < 0 }.sorted { $0.index < $1.index }
        var needsRoom = json?.array == nil
        for (index, child) in fromStart + fromEnd {
            let existing = needsRoom && index < 0 ? nil : json?[index]
            guard let value = try tree(child, of: model, over: existing, &writer) else { continue }
            var array = json ?? []
            if needsRoom, index < 0 {
                array = .array((array.array ?? []) + repeatElement(.null, count: -index))
                needsRoom = false
            }
            array.set(value, at: JSONPath(steps: [.index(index)]))
            json = array
        }
        return json
    }
}
