import RestGenJSON
import RestGenSchema

/// Writes the JSON Schemas of wire shapes, and of the types that they name.
struct SchemaBuilder {
    /// A field as the wire has it, with what only the schema knows of it.
    typealias Member = (wire: Blueprint.Field, source: Field)

    let components: Components

    var api: API { components.api }
    var blueprint: Blueprint { components.blueprint }

    init(_ components: Components) { self.components = components }

    /// `recipe` applies to the innermost model, and `limits` to the outermost value.
    func schema(of shape: Shape, recipe: String? = nil, limits: Constraints = Constraints()) -> JSONValue {
        let plain: JSONValue
        switch shape {
        case .optional(let wrapped): return schema(of: wrapped, recipe: recipe, limits: limits).orNull
        case .coded(let codec, let inner): return codec.schema { schema(of: inner, limits: limits) }
        case .scalar(let scalar): plain = scalar.schema
        case .list(let item): plain = ["type": "array", "items": schema(of: item, recipe: recipe)]
        case .map(let item): plain = ["type": "object", "additionalProperties": schema(of: item, recipe: recipe)]
        case .named(let type): plain = components.reference(to: .init(type: type, recipe: recipe))
        }
        return plain.constrained(by: limits, as: shape)
    }

    func definition(of form: Components.Form) -> JSONValue {
        let type = api.types[form.type]
        let schema: JSONValue
        switch blueprint.types[form.type] {
        case .object:
            let resource = form.isResourceObject ? api.jsonAPI?.objects[type.id] : nil
            schema = resource.map { resourceObject(form, $0, needsID: true) } ?? object(form)
        case .alias(let target):
            schema = self.schema(of: target)
        case .enumeration(let enumeration):
            let any = enumeration.scalar.schema
            let listed = any.adding(["enum": .array(enumeration.values)])
            schema = enumeration.isClosed ? listed : ["anyOf": [listed, any], "x-restgen-open-enum": true]
        case .union(let source):
            let union = UnionSchema(type: form.type, variants: source.variants, tag: source.tag, schemas: self)
            if case .variant(let index) = form.part { return union.variant(index) }
            schema = union.json
        }
        let head = JSONValue.object([:]).documented(type.doc, type.deprecation).object ?? [:]
        return .object(JSONObject((Array(head) + Array(schema.object ?? [:])).map { ($0.key, $0.value) }))
    }

    /// The fields that a form of an object has.
    func members(of form: Components.Form) -> [Member] {
        guard let object = blueprint.object(form.type),
            let declared = api.object(TypeID(form.type))
        else { return [] }
        let sources = Dictionary(declared.fields.map { ($0.name, $0) }) { first, _ in first }
        return (form.recipe.flatMap { object.recipes[$0] } ?? object.fields)
            .filter { form.part == .draft ? $0.isOnDraft : form.part == .patch ? $0.isOnPatch : $0.isOnModel }
            .compactMap { field in sources[field.name].map { (form.part == .draft ? field.drafted : field, $0) } }
    }

    /// The object, with `replacement` in place of whatever fields lie at its path.
    func object(_ form: Components.Form, with replacement: (path: JSONPath, schema: JSONValue)? = nil) -> JSONValue {
        var layout = NestedSchema()
        if let replacement { layout.add(replacement.schema, at: replacement.path) }
        for member in members(of: form) where replacement?.path.overlaps(member.wire.path) != true {
            let value = annotated(schema(of: member.wire.shape, limits: member.wire.constraints), as: member, of: form)
            layout.add(
                value.named(member.wire.xml, at: member.wire.path, style: api.xmlStyle),
                at: member.wire.path, isRequired: isRequired(member, of: form))
        }
        let extra = blueprint.object(form.type)?.extra.map {
            form.part == .patch ? schema(of: $0).orNull : schema(of: $0)
        }
        return layout.schema.adding(["additionalProperties": extra == [:] ? .bool(true) : extra])
    }

    func isRequired(_ member: Member, of form: Components.Form) -> Bool {
        if form.part == .patch { return false }
        if form.part == .draft, let presence = member.wire.onDraft { return presence == .required }
        let isOnlySent =
            if case .routeBody = api.types[form.type].origin { true } else { form.part == .draft }
        return (!member.wire.shape.isOptional && member.wire.defaultValue == nil)
            || (isOnlySent && member.source.sendsNull == .always)
    }

    func annotated(_ schema: JSONValue, as member: Member, of form: Components.Form) -> JSONValue {
        schema.documented(member.source.doc ?? aliasDoc(member.source.type), member.source.deprecation).adding([
            // A patch that leaves a field out does not set it to its default.
            "default": form.part == .patch
                ? nil : member.wire.defaultValue ?? (form.part == .draft ? member.wire.serverDefault : nil),
            "examples": member.wire.example.map { [$0] }, "readOnly": .flag(member.wire.isReadOnly),
            "writeOnly": .flag(member.wire.isWriteOnly),
        ])
    }

    /// An alias is written out where it is used, so its doc goes there too.
    private func aliasDoc(_ type: TypeReference) -> String? {
        guard case .named(let id) = type.unwrapped, case .alias = api[id].definition else { return nil }
        return api[id].doc
    }
}

extension JSONPath {
    /// Whether one lies at or inside the other.
    func overlaps(_ other: JSONPath) -> Bool { steps.starts(with: other.steps) || other.steps.starts(with: steps) }
}
