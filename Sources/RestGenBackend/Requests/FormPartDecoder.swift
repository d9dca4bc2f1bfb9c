import RestGenRuntime
import RestGenWire

/// Undoes what a body's parts do to its fields, so that the form has the layout of its type.
struct FormPartDecoder {
    let body: Blueprint.Body
    let blueprint: Blueprint

    func decoded(_ form: JSONValue) throws -> JSONValue {
        guard var members = try restyled(form, at: []).object else { return form }
        let fields = fields(of: body.shape)
        // A client leaves an empty list out of Django's forms.
        for field in fields where blueprint.forms == .django && body.part != .patch && !field.isReadOnly {
            guard case .list = field.shape, case .key(let key)? = field.path.steps.first, field.path.steps.count == 1
            else { continue }
            if members[key] == nil, field.defaultValue == nil { members[key] = [] }
        }
        for part in body.formParts where members[part.name] == nil {
            guard let shape = fields.first(where: { $0.path == JSONPath(key: part.name) })?.shape else { continue }
            if part.omitsEmpty, !shape.isOptional { members[part.name] = [] }
            guard part.style == .flat else { continue }
            let own = self.fields(of: shape)
            let gathered = members.filter { member in
                let isNamed = (own.isEmpty ? fields : own).contains { $0.path.steps.first == .key(member.key) }
                return isNamed != own.isEmpty
            }
            if !gathered.isEmpty { members[part.name] = .object(JSONObject(gathered.map { ($0.key, $0.value) })) }
        }
        return .object(members)
    }

    private func fields(of shape: Shape) -> [Blueprint.Field] {
        if case .named(let type) = shape.unwrapped { blueprint.object(type)?.fields ?? [] } else { [] }
    }

    private func restyled(_ value: JSONValue, at keys: [String]) throws -> JSONValue {
        let name = keys.joined(separator: ".")
        if let style = body.formParts.first(where: { $0.name == name })?.style {
            return try style.value(of: value, named: name)
        }
        switch value {
        case .array(let items): return .array(try items.map { try restyled($0, at: keys) })
        case .object(let members):
            return .object(JSONObject(try members.map { ($0.key, try restyled($0.value, at: keys + [$0.key])) }))
        default: return value
        }
    }
}
