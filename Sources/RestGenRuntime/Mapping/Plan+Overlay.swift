/// Writing a model over the JSON that the server has, so that what the model cannot read is kept.
extension Plan {
    /// In a patch, a nil field is untouched. In any other model it clears what the field would have read.
    func tree(_ model: Model, over wire: JSONValue, isPatch: Bool, _ writer: inout WireWriter) throws
        -> JSONValue
    {
        if let fault { throw fault }
        var whole = root.items.isEmpty ? wire.object.map(JSONValue.object) : wire.array.map(JSONValue.array)
        if whole == nil, !isPatch {
            let start = writer.json.count
            try write(model, to: &writer)
            return try writer.takeValue(from: start)
        }
        try writer.descend()
        defer { writer.ascend() }
        whole = whole ?? (root.items.isEmpty ? [:] : [])
        var json = whole ?? .null
        for field in fields where field.access.canWrite || isPatch {
            guard let path = field.path, !isPatch || !field.access.isUnset(in: model) else { continue }
            do {
                if let value = try field.access.tree(of: model, over: whole?[path], &writer) {
                    json.set(value, at: path)
                }
            } catch {
                throw RESTEncodingError.placing(error, under: path.steps)
            }
        }
        guard let extra, let members = json.object else { return json }
        let (declared, others) = (
            Set(root.keys), JSONObject(members.filter { !root.keys.contains($0.key) }.map { ($0.key, $0.value) })
        )
        let laid =
            try fields[extra].access.tree(of: model, over: .object(others), &writer)?.object
            ?? others
        let kept = members.filter { isPatch || declared.contains($0.key) }
        return .object(JSONObject((kept + laid.filter { !declared.contains($0.key) }).map { ($0.key, $0.value) }))
    }

    /// Whether a patch sets a field that could erase more than itself: one that holds objects, or lies inside one.
    func risksErasing(_ model: Model, lossy: Set<String>) -> (inObject: Bool, inArray: Bool) {
        let set = fields.filter { $0.path != nil && !$0.access.isUnset(in: model) }
        return (
            set.contains { field in
                field.path?.steps.count ?? 0 > 1
                    || (field.access.canMiss || lossy.contains(field.name))
                        && field.access.unwrappedValue(in: model) != nil
            },
            set.contains { $0.path?.steps.contains { if case .index = $0 { true } else { false } } == true }
        )
    }
}
