import RestGenJSON
import RestGenSchema

extension SchemaBuilder {
    /// The fields of a form as the `id`, `attributes` and `relationships` of a resource object.
    func resourceObject(_ form: Components.Form, _ object: JSONAPILayout.ResourceObject, needsID: Bool) -> JSONValue {
        var (attributes, relationships) = (NestedSchema(), NestedSchema())
        var (hasAttributes, hasRelationships, id) = (false, false, needsID ? Bool?.some(true) : nil)
        let members = members(of: form)
        for member in members {
            let (path, isNeeded) = (member.wire.path, isRequired(member, of: form))
            if path == JSONPath(key: object.key) {
                id = id ?? isNeeded
            } else if let link = object.relationships.first(where: { path == JSONPath(key: $0.key) }) {
                let schema = relationship(link, isNullable: member.wire.shape.isOptional && !link.isMany)
                relationships.add(
                    schema.documented(member.source.doc, member.source.deprecation)
                        .adding(["readOnly": .flag(member.wire.isReadOnly)]), at: JSONPath(key: link.name),
                    isRequired: isNeeded)
                hasRelationships = hasRelationships || isNeeded
            } else if ![.key("$meta"), .key("$links")].contains(path.steps.first),
                !object.relationships.contains(where: { path == $0.typeKey.map { JSONPath(key: $0) } })
            {
                let value = schema(of: member.wire.shape, limits: member.wire.constraints)
                attributes.add(annotated(value, as: member, of: form), at: path, isRequired: isNeeded)
                hasAttributes = hasAttributes || isNeeded
            }
        }
        for link in object.relationships where link.field == nil && form.part == .model {
            relationships.add(
                relationship(link, isNullable: !link.isMany).adding(["readOnly": true]), at: JSONPath(key: link.name),
                isRequired: false)
        }
        var layout = NestedSchema()
        layout.add(["type": "string", "const": .string(object.type)], at: JSONPath(key: "type"))
        if let id { layout.add(identifier(isNumeric: object.isNumeric), at: JSONPath(key: "id"), isRequired: id) }
        let extra = blueprint.object(form.type)?.extra.map { schema(of: $0) }
        layout.add(
            attributes.schema.adding(["additionalProperties": extra]), at: JSONPath(key: "attributes"),
            isRequired: hasAttributes)
        if !object.relationships.isEmpty {
            layout.add(relationships.schema, at: JSONPath(key: "relationships"), isRequired: hasRelationships)
        }
        return layout.schema
    }

    /// The body of any refusal.
    var errorDocument: JSONValue {
        var error = NestedSchema()
        for key in ["status", "detail"] { error.add(.type("string"), at: JSONPath(key: key)) }
        let pointer = JSONValue.type("string").documented("Where the request's document is at fault.")
        error.add(
            ["type": "object", "properties": ["pointer": pointer]], at: JSONPath(key: "source"), isRequired: false)
        var layout = NestedSchema()
        layout.add(["type": "array", "items": error.schema], at: JSONPath(key: "errors"))
        return layout.schema
    }

    private func identifier(isNumeric: Bool) -> JSONValue {
        JSONValue.type("string").adding(["pattern": isNumeric ? "^-?[0-9]+$" : nil])
    }

    private func relationship(_ link: JSONAPILayout.Relationship, isNullable: Bool) -> JSONValue {
        let types = link.targets.compactMap { api.jsonAPI?.objects[$0.model]?.type }.map(JSONValue.string)
        var target = NestedSchema()
        target.add(["type": "string", "enum": .array(types)], at: JSONPath(key: "type"))
        target.add(identifier(isNumeric: link.isNumeric), at: JSONPath(key: "id"))
        let data: JSONValue = link.isMany ? ["type": "array", "items": target.schema] : target.schema
        var layout = NestedSchema()
        layout.add(isNullable ? data.orNull : data, at: JSONPath(key: "data"))
        return layout.schema
    }
}
