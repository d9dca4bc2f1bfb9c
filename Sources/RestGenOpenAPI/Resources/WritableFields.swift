import RestGenSchema

/// Decides which actions send a `Draft` or a `Patch`, and gives those just the fields of the document's bodies.
struct WritableFields {
    /// A field that only requests have. Its name differs from the property's if the model has that with another type.
    struct Addition {
        let name: String
        let property: Property
    }

    /// The properties of a body, by the name of the field that sends each.
    private typealias Fields = [String: Property]

    /// Times that a server sets, though a schema that serves both ways seldom marks them.
    private static let stamps: Set<String> = Set(
        events.flatMap { (event: String) -> [String] in
            [event, "\(event)at", "\(event)on", "\(event)date", "\(event)time", "date\(event)"]
        }
    ).union(["createtime", "updatetime", "creationdate", "creationtime"])
    private static let events: [String] = ["created", "updated", "modified", "inserted", "lastmodified", "lastupdated"]

    /// The resource's, with a PUT as the update where it can be one.
    private(set) var actions: [FoundResource.Action]
    /// The actions that send the resource's own types, each with its body.
    private(set) var bodies: [String: SentRecord] = [:]
    private(set) var additions: [Addition] = []
    /// Whether `replace` sends the model itself.
    private(set) var replacesWithModel: Bool = false
    private var draft: Fields?
    private var patch: Fields?
    private var replacement: Fields = [:]
    private let resource: FoundResource
    private let shapes: SchemaInspector
    private let readable: Fields

    init(_ resource: FoundResource, shapes: SchemaInspector) {
        (self.resource, self.shapes, actions) = (resource, shapes, resource.actions)
        readable = Dictionary(resource.properties.filter { !$0.isWriteOnly }.map { ($0.name, $0) }) { first, _ in first
        }
        let others = shapes.core(resource.model)?["additionalProperties"]
        guard others?.bool != true, others?.entries == nil else { return }
        if let body = body(of: "create"), let fields = fields(of: body, sharing: (body.properties.count + 1) / 2) {
            (draft, bodies["create"]) = (fields, body)
        }
        if let body = body(of: "update"), isPartial(body),
            let fields = fields(of: body, sharing: 1)
        {
            (patch, bodies["update"]) = (fields, body)
        }
        if let body = body(of: "replace") { addReplacement(body) }
    }

    /// The keys that put a field on the right ones of `Draft` and `Patch`. `type` is how the model has it.
    func marks(for name: String, type: String, at location: SourceLocation) -> [(String, Node?)] {
        guard draft != nil || patch != nil else { return [] }
        func word(_ text: String?) -> Node? { text.map { .plain($0, at: location) } }
        guard draft?[name] != nil || patch?[name] != nil else {
            return [("readOnly", word("true")), ("writeOnly", nil)]
        }
        let only = draft != nil && draft?[name] == nil ? "update" : patch != nil && patch?[name] == nil ? "create" : nil
        var marks: [(String, Node?)] = [("readOnly", nil), ("only", word(only))]
        let isOptional = type.hasSuffix("?")
        if isOptional, replacement[name]?.isNullable == false { marks.append(("sendsNull", word("never"))) }
        guard let sent = draft?[name] else { return marks }
        if !sent.isRequired {
            let writesNull = readable[name].map { $0.isRequired && $0.isNullable } ?? false
            marks.append(("onDraft", word(!isOptional || writesNull ? "optional" : nil)))
            marks.append(("serverDefault", readable[name] == nil ? nil : serverDefault(of: sent, type: type)))
        } else if isOptional {
            marks.append(sent.isNullable ? ("sendsNull", word("always")) : ("onDraft", word("required")))
        }
        return marks
    }

    /// An update by PUT sends back what it has read, so it is offered only if a read gives all that the body holds.
    private mutating func addReplacement(_ body: SentRecord) {
        let hasUpdate = resource.action("update") != nil
        let hasRead = resource.action("get")?.returnsRecord == true
        let isRestorable = body.properties.allSatisfy { sent in
            guard let field = readable[sent.name] else { return !sent.isRequired && isSecret(sent) }
            return shapes.canSend(field.schema, as: sent.schema)
        }
        if isModel(body), body.properties.contains(where: { $0.name == resource.key?.name || isStamp($0) }) {
            // A server may compare the key in the body with that in the path, and a `Draft` need not have it.
            (replacesWithModel, bodies["replace"]) = (true, body)
            if !hasUpdate, hasRead { patch = fields(of: body, sharing: 1) }
        } else if isRestorable || hasUpdate || !hasRead, isLikeDraft(body),
            let fields = fields(of: body, sharing: (body.properties.count + 1) / 2)
        {
            (draft, replacement, bodies["replace"]) = (draft ?? fields, fields, body)
        } else if isRestorable, !hasUpdate, hasRead, let fields = fields(of: body, sharing: 1),
            let index = actions.firstIndex(where: { $0.name == "replace" })
        {
            (patch, replacement, bodies["update"], actions[index].name) = (fields, fields, body, "update")
        }
    }

    /// A PUT that requires nothing is more likely meant for changes than for whole records.
    private func isLikeDraft(_ body: SentRecord) -> Bool {
        guard let draft else {
            return isModel(body) || resource.action("update") != nil || body.properties.contains(where: \.isRequired)
        }
        return draft.count == body.properties.count
            && body.properties.allSatisfy { sent in
                draft[sent.name].map { $0.isRequired == sent.isRequired && shapes.canSend($0.schema, as: sent.schema) }
                    ?? false
            }
    }

    /// The required fields of a PATCH do not bind it if it borrows the model's schema, or has a mask to name fields.
    private func isPartial(_ body: SentRecord) -> Bool {
        let parameters = resource.action("update")?.operation.parameters ?? []
        return !body.properties.contains(where: \.isRequired) || isModel(body)
            || parameters.contains { KeyFinder.plain($0.name) == "updatemask" }
    }

    private func isStamp(_ property: Property) -> Bool {
        Self.stamps.contains(KeyFinder.plain(property.name)) && shapes.kind(property.schema) != "boolean"
    }

    private func isSecret(_ property: Property) -> Bool {
        property.isWriteOnly || property.name.lowercased().contains("password")
            || shapes.core(property.schema)?["format"]?.text == "password"
    }

    private func body(of action: String) -> SentRecord? {
        resource.action(action).flatMap { SentRecord($0.operation, model: resource.properties, shapes: shapes) }
    }

    private func isModel(_ body: SentRecord) -> Bool {
        body.schemas.last.map(shapes.identity) == shapes.identity(resource.model)
    }

    /// Nil if fewer than `least` of the body's properties are fields of the model.
    private mutating func fields(of body: SentRecord, sharing least: Int) -> Fields? {
        var (fields, added, shared) = (Fields(), additions, 0)
        let servesBothWays = isModel(body)
        for var sent in body.properties {
            if shapes.isBinary(sent.schema) { return nil }
            if let field = readable[sent.name], shapes.canSend(field.schema, as: sent.schema) {
                shared += 1
                if servesBothWays, isStamp(sent) { continue }
                let isGenerated = sent.name.lowercased().hasSuffix("id") || resource.resourceName != nil
                if servesBothWays, sent.name == resource.key?.name, isGenerated { sent.isRequired = false }
                fields[sent.name] = sent
            } else if let known = added.first(where: {
                $0.property.name == sent.name && shapes.canSend($0.property.schema, as: sent.schema)
            }) {
                fields[known.name] = sent
            } else {
                var name = sent.name
                if readable[name] != nil || added.contains(where: { $0.name == name }) {
                    // The document's own body reads better than a draft that every caller must give such a name.
                    guard ListShape.isStep(name), !sent.isRequired else { return nil }
                    var names = TakenNames(
                        resource.properties.map(\.name) + body.properties.map(\.name) + added.map(\.name))
                    name = names.claim(name + "Input")
                }
                added.append(Addition(name: name, property: sent))
                fields[name] = sent
            }
        }
        guard shared >= least, !fields.isEmpty else { return nil }
        additions = added
        return fields
    }

    /// The body's default, if it is plainly a value of the field.
    private func serverDefault(of sent: Property, type: String) -> Node? {
        guard let value = sent.schema["default"] ?? shapes.core(sent.schema)?["default"], !value.isNull,
            let schema = readable[sent.name].flatMap({ shapes.core($0.schema) })
        else { return nil }
        let fits: Bool =
            switch type.prefix(while: { $0 != "?" && $0 != "<" }) {
            case "bool": value.bool != nil
            case "int", "int64": value.number?.int64 != nil
            case "double": value.number?.double != nil
            case "string": value.text != nil
            case "list": value.items?.isEmpty == true
            default:
                shapes.kind(schema) == "string" && schema["enum"]?.items?.contains { $0.text == value.text } == true
            }
        return fits ? value : nil
    }
}
