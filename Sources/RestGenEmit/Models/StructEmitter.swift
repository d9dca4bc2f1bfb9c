import RestGenJSON
import RestGenSchema

/// Works out the struct of an object type, with the `Draft`, `Patch` and `Query` that a resource's routes take.
struct StructEmitter {
    private let names: SwiftNames
    private let transformers: TransformerNames
    private let containment: Containment
    private let bodies: Set<RouteBody.Content>

    init(names: SwiftNames, transformers: TransformerNames) {
        self.names = names
        self.transformers = transformers
        containment = Containment(names.api)
        bodies = Set((names.api.resources.flatMap(\.clientRoutes) + names.api.routes).compactMap(\.body?.content))
    }

    func context(of type: TypeDeclaration, _ object: ObjectType, doc: DocComment) -> TemplateValue {
        let resource = names.api.resource(type.id)
        let fields = zip(object.fields, names.members(of: type.id)).map { field, name in
            (field: field, property: property(field, named: name, of: type.id, resource))
        }
        let extra =
            object.extra.map {
                [
                    Property(
                        name: names.extraName(of: type.id), type: names.spelling(.map($0)),
                        doc: DocComment("The keys that the schema does not declare."))
                ]
            } ?? []
        // A resource's model is compared to make patches, so only its draft can tell nil from null.
        let sent = fields.map {
            (field: $0.field, property: $0.field.sendsNull == .explicit ? patched($0.property) : $0.property)
        }
        let properties = (resource == nil ? sent : fields).filter { $0.field.isOnModel }.map { $0.property }
        var model = StructShape(
            name: names.types[type.id], conformances: [resource == nil ? "RESTModel" : "RESTRecord"], doc: doc,
            properties: properties + extra)
        if let key = fields.first(where: { $0.field.name == resource?.key?.field }) {
            model.conformances = ["RESTResource"]
            model.key = key.property
        } else if properties.contains(where: { $0.name == "id" }) {
            model.conformances.append("Identifiable")
        }
        var nested: [StructShape] = []
        if bodies.contains(.draft(type.id)) {
            nested.append(
                StructShape(
                    name: "Draft", conformances: ["RESTDraft"], doc: DocComment("What creating a record sends."),
                    properties: fields.filter { $0.field.isOnDraft }.map { drafted($0.property, $0.field) } + extra,
                    resource: model.name))
        }
        if bodies.contains(.patch(type.id)) {
            nested.append(
                StructShape(
                    name: "Patch", conformances: ["RESTPatch"],
                    doc: DocComment("What updating a record sends. A field is untouched (nil), a value, or `.null`."),
                    properties: fields.filter { $0.field.isOnPatch }.map { patched($0.property) } + extra,
                    resource: model.name))
        }
        if let resource {
            let query =
                resource.routes.contains(where: \.takesListQuery)
                ? QueryEmitter(resource: resource, names: names, transformers: transformers) : nil
            if let query { nested.append(query.shape) }
            model.enums = RelationInfo(resource: resource, names: names).includes.map { [$0] } ?? []
            model.recordInfo = recordInfo(of: resource, query: query)
        }
        model.structs = nested.map { $0.context(access: names.access, isNested: true) }
        return model.context(access: names.access, isNested: false)
    }

    private func property(_ field: Field, named name: String, of owner: TypeID, _ resource: Resource?) -> Property {
        var doc = DocComment(field.doc)
        // Clients read keys and foreign keys, and must do so without a warning.
        let isLink =
            name == "id" || field.name == resource?.key?.field
            || resource?.relations.contains { $0.foreignKey == field.name || $0.typeField == field.name } == true
        if isLink { doc.add(field.deprecation) }
        return Property(
            name: name, type: names.spelling(field.type), path: field.path, isOptional: field.type.isOptional,
            isConstant: field.isReadOnly, transformer: field.transform.map(transformers.expression),
            defaultValue: literal(field.defaultValue, field.type, field.location), isLossy: field.isLossy,
            isSecret: field.isSecret, timeZone: holdsTime(field.type) ? names.api.timeZone : nil,
            isBoxed: containment.isBoxed(field, of: owner), writesNull: field.sendsNull == .always,
            deprecation: isLink ? nil : field.deprecation.map(DocComment.attribute), doc: doc)
    }

    private func drafted(_ property: Property, _ field: Field) -> Property {
        var property = property
        switch field.onDraft {
        case .required:
            guard property.isOptional else { break }
            property.type = names.spelling(field.type.unwrapped)
            if let transformer = property.transformer, transformer.hasSuffix(".optional") {
                property.transformer = String(transformer.dropLast(".optional".count))
            }
            (property.isOptional, property.isLossy, property.writesNull) = (false, false, false)
        case _ where field.sendsNull == .explicit: return patched(property)
        case .optional:
            guard property.isOptional else { return patched(property) }
            (property.defaultValue, property.writesNull) = (nil, false)
        case nil: break
        }
        return property
    }

    /// Whether the type has a time that is in no field of its own.
    private func holdsTime(_ type: TypeReference) -> Bool {
        let inner = names.api.resolved(type).innermost
        guard case .named(let id) = inner, case .union(let union) = names.api[id].definition else {
            return inner == .scalar(.datetime)
        }
        return union.variants.contains { names.api.resolved($0.type).innermost == .scalar(.datetime) }
    }

    private func patched(_ property: Property) -> Property {
        var property = property
        if property.isOptional {
            (property.type, property.isClearable) = ("RESTClearable<\(property.type.dropLast())>", true)
        } else {
            property.type += "?"
            property.transformer = property.transformer.map { $0 + ".optional" }
        }
        (property.isOptional, property.isLossy, property.defaultValue, property.writesNull) = (true, false, nil, false)
        return property
    }

    private func recordInfo(of resource: Resource, query: QueryEmitter?) -> [String] {
        func field(_ name: String) -> String { StringLiteral.quoted(names.field(name, of: resource.model)) }
        let sorts = resource.listQuery.sort?.options ?? []
        let relations = RelationInfo(resource: resource, names: names)
        let arguments: [(String, [String])] = [
            ("scope", resource.scope.map { StringLiteral.quoted($0.name) }),
            ("parents", relations.parents),
            ("filters", (query?.exactFilters ?? []).map(StringLiteral.quoted)),
            ("parameters", (query?.otherParameters ?? []).map(StringLiteral.quoted)),
            ("assumed", (query?.assumed ?? []).map(StringLiteral.quoted)),
            ("sorts", sorts.map { "\(StringLiteral.quoted($0.wireWord)): \(field($0.field))" }),
        ]
        let margin = "\n" + String(repeating: " ", count: 12)
        let lines = relations.relations.map { ("\n" + $0).replacing("\n", with: margin + "    ") + "," }.joined()
        return arguments.filter { !$1.isEmpty }.map { "\($0): [\($1.joined(separator: ", "))]" }
            + [lines.isEmpty ? nil : "relations: [\(lines + margin)]", relations.batch].compactMap { $0 }
    }

    private func literal(_ value: JSONValue?, _ type: TypeReference, _ location: SourceLocation) -> String? {
        value.map { ValueLiteral(names: names).expression(for: $0, as: type, at: location) }
    }
}
