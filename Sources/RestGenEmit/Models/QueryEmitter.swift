import RestGenJSON
import RestGenSchema

/// Works out the `Query` of a resource's list.
struct QueryEmitter {
    private let filters: [Property]
    private let parameters: [Property]
    private let resource: Resource
    private let names: SwiftNames

    init(resource: Resource, names: SwiftNames, transformers: TransformerNames) {
        (self.resource, self.names) = (resource, names)
        let query = resource.listQuery
        filters = query.filters.map { filter in
            Property(
                name: names.field(filter.field, of: resource.model), type: names.spelling(filter.type) + "?",
                path: JSONPath(key: filter.wireName), isOptional: true,
                transformer: filter.transform.map { transformers.expression($0) + ".optional" })
        }
        let requests = query.parameters.map {
            NameScope.Request(name: $0.name, override: $0.swiftName, location: $0.location)
        }
        let parameterNames = names.assign(requests, reserved: ReservedNames.field, taken: filters.map(\.name))
        parameters = zip(query.parameters, parameterNames).map { parameter, name in
            var doc = DocComment(parameter.doc)
            doc.add(parameter.deprecation)
            let initial = parameter.defaultValue.map {
                ValueLiteral(names: names).expression(for: $0, as: parameter.type, at: parameter.location)
            }
            return Property(
                name: name, type: names.spelling(parameter.type), path: JSONPath(key: parameter.wireName),
                isOptional: true, transformer: transformers.expression(for: parameter), defaultValue: initial,
                isSecret: parameter.isSecret, doc: doc)
        }
    }

    /// The properties that keep just the records whose field has their value.
    var exactFilters: [String] {
        zip(filters, resource.listQuery.filters).filter { $1.isExact && $1.all == nil }.map(\.0.name)
    }

    /// The properties whose effect only the server knows.
    var otherParameters: [String] {
        (filters + parameters).map(\.name).filter { [exactFilters] in !exactFilters.contains($0) }
    }

    /// What narrows the list although no property is set.
    var assumed: [String] {
        let query = resource.listQuery
        return zip(filters, query.filters).filter { $1.assumed != $1.all && $1.assumed != nil }.map(\.0.name)
            + zip(parameters, query.parameters).filter { $1.assumed != nil }.map(\.0.name)
            + (resource.route(for: .list)?.query ?? []).filter { $0.defaultValue != nil }.map(\.name)
    }

    var shape: StructShape {
        var shape = StructShape(
            name: "Query", conformances: ["RESTModel"], doc: DocComment("What narrows and orders a list."),
            properties: filters + parameters)
        var scope = NameScope(reserved: Set(shape.properties.map(\.name)))
        if let sort = resource.listQuery.sort {
            let name = scope.claim("sort", "sortOrder")
            shape.properties.append(
                Property(
                    name: name, type: "RESTSort<SortField>?", path: JSONPath(key: sort.parameter), isOptional: true))
            shape.enums = [sortFields(sort)]
        }
        if let size = resource.listQuery.pageSizeParameter {
            let name = scope.claim("pageSize", "itemsPerPage")
            shape.properties.append(Property(name: name, type: "Int?", path: JSONPath(key: size), isOptional: true))
        }
        if let name = Self.includeName(of: resource) {
            shape.properties.append(
                Property(name: name, type: "[Include]?", path: JSONPath(key: "$include"), isOptional: true))
        }
        return shape
    }

    /// The property that names the relations to include; nil if there are none.
    static func includeName(of resource: Resource) -> String? {
        guard resource.relations.contains(where: { $0.include != nil }) else { return nil }
        let taken =
            resource.listQuery.filters.map(\.field) + resource.listQuery.parameters.map { $0.swiftName ?? $0.name }
        var scope = NameScope(reserved: Set(taken.map(Identifier.lowerCamel)))
        return scope.claim("include", "includedRelations")
    }

    private func sortFields(_ sort: ListQuery.Sort) -> TemplateValue {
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
}
