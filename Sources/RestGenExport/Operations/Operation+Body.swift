import RestGenJSON
import RestGenSchema

extension Operation {
    var requestBody: JSONValue? {
        guard let body = wire.body else { return nil }
        let content: JSONValue =
            switch body.encoding {
            case .json where route.jsonAPI?.request != nil:
                .object([JSONAPILayout.mediaType: ["schema": enveloped(body)]])
            case .json: ["application/json": ["schema": enveloped(body)]]
            case .xml: ["application/xml": ["schema": xml(enveloped(body), root: wire.xml?.request)]]
            case .form: ["application/x-www-form-urlencoded": fields(of: body)]
            case .multipart: ["multipart/form-data": fields(of: body)]
            case .raw: Self.rawContent(body.shape)
            }
        return .members(["required": .flag(!body.shape.isOptional), "content": content])
    }

    static func rawContent(_ shape: Shape, type: String? = nil) -> JSONValue {
        shape.core == .scalar(.string)
            ? .object([type ?? "text/plain": ["schema": .type("string")]])
            : .object([type ?? "application/octet-stream": ["schema": bytes]])
    }

    /// The schema of a body, with the name of its root element if it is XML.
    func xml(_ schema: JSONValue, root: XMLNaming?) -> JSONValue {
        guard let root, let style = wire.xml?.style else { return schema }
        return schema.rooted(root, style: style)
    }

    private static let bytes: JSONValue = .type("string", format: "binary")

    private func form(of body: Blueprint.Body) -> Components.Form? {
        guard case .named(let type) = body.shape.unwrapped, schemas.blueprint.object(type) != nil else { return nil }
        return .init(
            type: type, part: body.part == .draft ? .draft : body.part == .patch ? .patch : .model, recipe: body.recipe)
    }

    private func enveloped(_ body: Blueprint.Body) -> JSONValue {
        var layout = NestedSchema()
        let value =
            sentResources ?? form(of: body).map(components.reference)
            ?? schemas.schema(of: body.shape.unwrapped, recipe: body.recipe)
        let isXML = body.encoding == .xml
        let path = body.envelope.map {
            JSONPath(steps: Array($0.steps.dropFirst(isXML && wire.xmlRootKey != nil ? 1 : 0)))
        }
        layout.add(value.named(at: path, style: isXML ? wire.xml?.style : nil), at: path)
        return layout.schema
    }

    /// A form's fields under the names that are sent, such as `post[address][city]`.
    private func fields(of body: Blueprint.Body) -> JSONValue {
        guard let form = form(of: body) else { return ["schema": enveloped(body)] }
        var (layout, encodings) = (NestedSchema(), JSONObject())
        for member in schemas.members(of: form) {
            let steps = ((body.envelope?.steps ?? []) + member.wire.path.steps).map { step in
                switch step {
                case .key(let key): key
                case .index(let index): String(index)
                }
            }
            let shape = member.wire.shape.unwrapped
            let key = steps.dropFirst(body.envelope?.steps.count ?? 0).joined(separator: ".")
            let part = body.formParts.first { $0.name == key }
            let style = TextStyle(
                of: shape,
                part?.style ?? member.source.style ?? (steps.count > 1 ? .brackets : schemas.blueprint.forms.listStyle),
                in: schemas.blueprint)
            let name = steps.enumerated().map { $0 == 0 ? $1 : "[\($1)]" }.joined() + style.suffix
            let schema: JSONValue =
                switch shape {
                case .scalar(.file): Self.bytes
                case .list(.scalar(.file)): ["type": "array", "items": Self.bytes]
                default: textSchema(of: shape) ?? schemas.schema(of: shape, limits: member.wire.constraints)
                }
            // A form has no null: a patch clears a field with an empty value.
            let isCleared =
                form.part == .patch && member.wire.shape.isOptional && style.name == nil && schema["type"] != "array"
            layout.add(
                schemas.annotated(isCleared ? ["anyOf": [schema, ["const": ""]]] : schema, as: member, of: form),
                at: JSONPath(key: name),
                isRequired: !member.wire.shape.isOptional && schemas.isRequired(member, of: form))
            let encoding = JSONValue.members([
                "style": .text(style.name), "explode": style.explodes.map(JSONValue.bool),
                "contentType": .text(part?.contentType ?? (style.isJSON ? "application/json" : nil)),
            ])
            if encoding != [:] { encodings[name] = encoding }
        }
        if method != route.method {
            layout.add(["type": "string", "const": .string(route.method.rawValue)], at: JSONPath(key: "_method"))
        }
        let extra = body.envelope == nil ? schemas.blueprint.object(form.type)?.extra : nil
        return .members([
            "schema": layout.schema.adding(["additionalProperties": extra.map { schemas.schema(of: $0) }]),
            "encoding": .map(encodings),
        ])
    }
}
