import RestGenSchema

/// Decides which actions can send a `Draft` or a `Patch`: those whose bodies have just the fields that these would.
struct WritableFields {
    /// The actions that can, each with the envelope of its body.
    private(set) var envelopes: [String: String?] = [:]
    /// The schemas that `Draft` and `Patch` stand for.
    private(set) var schemas: [Node] = []
    private var draft: [Property]?
    private var patch: [Property]?
    private var replacement: [Property] = []
    private let resource: FoundResource
    private let shapes: SchemaInspector

    init(_ resource: FoundResource, shapes: SchemaInspector) {
        (self.resource, self.shapes) = (resource, shapes)
        guard shapes.core(resource.model)?["additionalProperties"]?.bool ?? false == false,
            shapes.core(resource.model)?["additionalProperties"]?.entries == nil
        else { return }
        for name in ["create", "replace", "update"] {
            guard let action = resource.actions.first(where: { $0.name == name }),
                let sent = SentRecord(action.operation, model: resource.properties, shapes: shapes),
                fits(sent.properties, asPatch: name == "update")
            else { continue }
            if name == "update" { patch = sent.properties } else { draft = draft ?? sent.properties }
            if name == "replace" { replacement = sent.properties }
            envelopes[name] = .some(sent.envelope)
            schemas += sent.schemas
        }
    }

    /// The properties that only requests have.
    var additions: [Property] {
        var seen = Set(resource.properties.filter { !$0.isWriteOnly }.map(\.name))
        return ((draft ?? []) + (patch ?? [])).filter { seen.insert($0.name).inserted }
    }

    /// Whether `replace` must leave the field out when it has no value.
    func refusesNull(_ name: String) -> Bool { replacement.contains { $0.name == name && !$0.isNullable } }

    /// The keys that put a field on the right ones of `Draft` and `Patch`.
    func marks(for name: String, at location: SourceLocation) -> [(String, Node?)] {
        guard draft != nil || patch != nil else { return [] }
        let (onDraft, onPatch) = (draft?.contains { $0.name == name }, patch?.contains { $0.name == name })
        if onDraft != true, onPatch != true { return [("readOnly", .plain("true", at: location))] }
        let only = onDraft == false ? "update" : onPatch == false ? "create" : nil
        return [("readOnly", nil), ("only", only.map { .plain($0, at: location) })]
    }

    private func fits(_ sent: [Property], asPatch: Bool) -> Bool {
        if !asPatch, let draft, Set(draft.map(\.name)) != Set(sent.map(\.name)) { return false }
        let known = resource.properties.filter { !$0.isWriteOnly } + (draft ?? [])
        var shared = 0
        for property in sent {
            if asPatch, property.isRequired { return false }
            guard let field = known.first(where: { $0.name == property.name }) else { continue }
            guard shapes.match(field.schema, property.schema), !shapes.isBinary(field.schema) else { return false }
            let isKey = field.name == resource.key?.name
            let isRequired = field.isRequired || isKey
            if asPatch {
                // A patch can send null only for a field that is optional.
                if property.isNullable, isRequired, !field.isNullable || isKey { return false }
            } else if isRequired != property.isRequired || (isRequired && field.isNullable != property.isNullable) {
                return false
            }
            shared += 1
        }
        return shared * 2 >= sent.count
    }
}
