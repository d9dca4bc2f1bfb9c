/// Error objects, which name a field by `source.pointer`, and flat errors, which name it by `field`.
struct JSONAPIErrors {
    /// Of the record that was sent.
    let type: JSONAPIType?

    /// The document as it is, with a `field` in each error that points at one.
    func namingFields(in document: JSONValue) -> JSONValue {
        guard var members = document.object, let errors = members["errors"]?.array else { return document }
        members["errors"] = .array(
            errors.map { error in
                guard var named = error.object, let pointer = error["source"]?["pointer"]?.string else { return error }
                named["field"] = .array(steps(of: pointer).map(JSONValue.string))
                return .object(named)
            })
        return .object(members)
    }

    /// The document for a flat error, which has a `detail`, or `errors` that each have one and a `field`.
    func document(of flat: JSONValue, status: Int) -> JSONValue {
        let listed = (flat["errors"]?.array ?? []).compactMap(\.object)
        let reason = flat["detail"]?.string ?? flat.object?.values.lazy.compactMap(\.string).first
        let errors = (listed.isEmpty ? [["detail": .string(reason ?? "the request failed")]] : listed).map { flat in
            var error = flat
            error.addIfAbsent("status", .string(String(status)))
            if let field = flat["field"]?.string {
                (error["field"], error["source"]) = (nil, ["pointer": .string(pointer(to: field))])
            }
            return JSONValue.object(error)
        }
        return ["errors": .array(errors)]
    }

    /// The way into the flat record; none for the record as a whole.
    private func steps(of pointer: String) -> [String] {
        var steps = pointer.split(separator: "/").map { $0.replacing("~1", with: "/").replacing("~0", with: "~") }
            .map { String($0) }[...]
        if steps.first == "data" { steps.removeFirst() }
        if steps == ["id"] { return [type?.key ?? "id"] }
        guard ["attributes", "relationships"].contains(steps.popFirst()), let name = steps.first else { return [] }
        // Some servers point at a relationship as if it were an attribute.
        return type?[name].map { [$0.key] } ?? Array(steps)
    }

    private func pointer(to field: String) -> String {
        let steps = ((try? JSONPath(parsing: field))?.steps ?? []).map { step in
            switch step {
            case .key(let key): key
            case .index(let index): String(index)
            }
        }
        guard let first = steps.first else { return "/data" }
        if first == type?.key { return "/data/id" }
        let way = type?.relationship(holding: first).map { ["relationships", $0] } ?? ["attributes"] + steps
        return "/data" + way.map { "/" + $0.replacing("~", with: "~0").replacing("/", with: "~1") }.joined()
    }
}
