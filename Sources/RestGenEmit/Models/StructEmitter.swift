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
        bodies = Set(names.api.allRoutes.compactMap(\.body?.content))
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
        let properties = (resource == nil ? sent : fields).filter(\.field.isOnModel).map(\.property)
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
                    properties: sent.filter(\.field.isOnDraft).map(\.property) + extra, resource: model.name))
        }
        if bodies.contains(.patch(type.id)) {
            nested.append(
                StructShape(
                    name: "Patch", conformances: ["RESTPatch"],
                    doc: DocComment("What updating a record sends. A field is untouched (nil), a value, or `.null`."),
                    properties: fields.filter(\.field.isOnPatch).map { patched($0.property) } + extra,
                    resource: model.name))
        }
        if let resource {
            let query = resource.routes.contains(where: \.takesListQuery) ? query(of: resource) : nil
            if let query { nested.append(query) }
            model.recordInfo = recordInfo(of: resource, queryMembers: query?.properties.map(\.name) ?? [])
        }
        model.structs = nested.map { $0.context(access: names.access, isNested: true) }
        return model.context(access: names.access, isNested: false)
    }

    private func property(_ field: Field, named name: String, of owner: TypeID, _ resource: Resource?) -> Property {
        var doc = DocComment(field.doc)
        // Clients read keys and foreign keys, and must do so without a warning.
        let isLink =
            name == "id" || field.name == resource?.key?.field
            || resource?.relations.contains { $0.foreignKey == field.name } == true
        if isLink { doc.add(field.deprecation) }
        return Property(
            name: name, type: names.spelling(field.type), path: field.path, isOptional: field.type.isOptional,
            isConstant: field.isReadOnly, transformer: field.transform.map(transformers.expression),
            defaultValue: literal(field.defaultValue, field.type, field.location), isLossy: field.isLossy,
            isBoxed: containment.isBoxed(field, of: owner), writesNull: field.sendsNull == .always,
            deprecation: isLink ? nil : field.deprecation.map(DocComment.attribute), doc: doc)
    }

    private func patched(_ property: Property) -> Property {
        var property = property
        property.type += "?"
        property.transformer = property.transformer.map { $0 + ".optional" }
        (property.isOptional, property.isLossy, property.defaultValue, property.writesNull) = (true, false, nil, false)
        return property
    }

    private func query(of resource: Resource) -> StructShape {
        let query = resource.listQuery
        var properties = query.filters.map { filter in
            Property(
                name: names.field(filter.field, of: resource.model), type: names.spelling(filter.type) + "?",
                path: JSONPath(key: filter.wireName), isOptional: true,
                transformer: filter.transform.map { transformers.expression($0) + ".optional" })
        }
        let requests = query.parameters.map {
            NameScope.Request(name: $0.name, override: $0.swiftName, location: $0.location)
        }
        let parameterNames = names.assign(requests, reserved: ReservedNames.field, taken: properties.map(\.name))
        for (parameter, name) in zip(query.parameters, parameterNames) {
            var doc = DocComment(parameter.doc)
            doc.add(parameter.deprecation)
            properties.append(
                Property(
                    name: name, type: names.spelling(parameter.type), path: JSONPath(key: parameter.wireName),
                    isOptional: true, transformer: transformers.expression(for: parameter),
                    defaultValue: literal(parameter.defaultValue, parameter.type, parameter.location), doc: doc))
        }
        var scope = NameScope(reserved: Set(properties.map(\.name)))
        var shape = StructShape(
            name: "Query", conformances: ["RESTModel"], doc: DocComment("What narrows and orders a list."),
            properties: [])
        if let sort = query.sort {
            let name = scope.claim("sort", "sortOrder")
            properties.append(
                Property(
                    name: name, type: "RESTSort<SortField>?", path: JSONPath(key: sort.parameter), isOptional: true))
            shape.enums = [sortFields(sort, of: resource)]
        }
        if let size = query.pageSizeParameter {
            let name = scope.claim("pageSize", "itemsPerPage")
            properties.append(Property(name: name, type: "Int?", path: JSONPath(key: size), isOptional: true))
        }
        shape.properties = properties
        return shape
    }

    /// A `Query` starts with its filters, and then has its further parameters.
    private func recordInfo(of resource: Resource, queryMembers: [String]) -> [String] {
        let query = resource.listQuery
        func field(_ name: String) -> String { StringLiteral.quoted(names.field(name, of: resource.model)) }
        let members = queryMembers.map(StringLiteral.quoted)
        let parents = resource.relations.filter { $0.kind == .belongsTo }
        let arguments: [(String, [String])] = [
            ("scope", resource.scope.map { StringLiteral.quoted($0.name) }),
            ("parents", parents.map { "\(field($0.foreignKey)): \(names.types[$0.target]).self" }),
            ("filters", Array(members.prefix(query.filters.count))),
            ("parameters", Array(members.dropFirst(query.filters.count).prefix(query.parameters.count))),
            ("sorts", (query.sort?.options ?? []).map { "\(StringLiteral.quoted($0.wireWord)): \(field($0.field))" }),
        ]
        return arguments.filter { !$1.isEmpty }.map { "\($0): [\($1.joined(separator: ", "))]" }
    }

    private func sortFields(_ sort: ListQuery.Sort, of resource: Resource) -> TemplateValue {
        let requests = sort.options.map {
            NameScope.Request(
                name: $0.field, preferred: names.field($0.field, of: resource.model), location: $0.location)
        }
        let cases = zip(names.assign(requests, reserved: ReservedNames.enumCase), sort.options).map {
            ($0, JSONValue.string($1.wireWord))
        }
        return EnumShape(name: "SortField", doc: DocComment("The fields that the server can sort by."), cases: cases)
            .context(isNested: true)
    }

    private func literal(_ value: JSONValue?, _ type: TypeReference, _ location: SourceLocation) -> String? {
        value.map { ValueLiteral(names: names).expression(for: $0, as: type, at: location) }
    }
}
