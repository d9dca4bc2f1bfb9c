import RestGenJSON
import RestGenSchema

extension Version {
    /// Something that a request can have in its query or its headers.
    struct RequestParameter {
        let wire: Blueprint.Parameter
        let location: SourceLocation
        var isHeader: Bool = false
        var mayBeAbsent: Bool = true
        /// Whether it is a filter or an order, which a list cannot do without and stay right.
        var narrowsList: Bool = false
        /// The values of a sort or an include.
        var words: [String] = []
        /// Its name and type in Swift.
        var swiftName: String = ""
        /// What the schema calls a parameter that it declares.
        var name: String = ""
        /// What the server takes in its absence.
        var assumed: String?

        var key: String { isHeader ? "header " + wire.name.lowercased() : wire.name }
    }

    func parameters(of route: Route) -> [RequestParameter] {
        func declared(_ parameter: Parameter, isHeader: Bool) -> RequestParameter {
            RequestParameter(
                wire: parameter.wire, location: parameter.location, isHeader: isHeader,
                mayBeAbsent: parameter.type.isOptional,
                swiftName: (parameter.swiftName ?? parameter.name) + spelling(parameter.type), name: parameter.name)
        }
        func optional(_ name: String, _ shape: Shape) -> Blueprint.Parameter {
            Blueprint.Parameter(name: name, shape: .optional(shape), style: .repeat)
        }
        var all =
            route.query.map { declared($0, isHeader: false) }
            + route.headerParameters.map { declared($0, isHeader: true) }
        guard let resource = route.resource.flatMap(api.resource) else { return all }
        if route.takesListQuery {
            let query = resource.listQuery
            all += query.parameters.map { declared($0, isHeader: false) }
            all += query.filters.map {
                RequestParameter(
                    wire: optional($0.wireName, api.shape($0.type, through: $0.transform)), location: $0.location,
                    narrowsList: true, swiftName: $0.field, assumed: $0.assumed)
            }
            if let sort = query.sort {
                all.append(
                    RequestParameter(
                        wire: optional(sort.parameter, .scalar(.string)),
                        location: sort.options.first?.location ?? resource.location, narrowsList: true,
                        words: sort.options.map(\.wireWord)))
                all += [sort.directionParameter].compactMap { $0 }.map {
                    RequestParameter(
                        wire: optional($0, .scalar(.string)), location: resource.location, narrowsList: true)
                }
            }
            if let batch = resource.batch, !all.contains(where: { $0.wire.name == batch.parameter }) {
                all.append(
                    RequestParameter(
                        wire: optional(batch.parameter, .scalar(.string)), location: resource.location,
                        narrowsList: true))
            }
            all += [query.pageSizeParameter].compactMap { $0 }.map {
                RequestParameter(wire: optional($0, .scalar(.int)), location: resource.location)
            }
        }
        let includes = route.takesListQuery || route.takesInclude ? resource.relations.compactMap(\.include) : []
        for (name, group) in Dictionary(grouping: includes, by: \.parameter).sorted(by: { $0.key < $1.key }) {
            all.append(
                RequestParameter(
                    wire: optional(name, .scalar(.string)), location: resource.location, words: group.map(\.word)))
        }
        return all
    }

    /// Nil unless the shape is an object.
    func view(of shape: Shape, _ part: Blueprint.Body.Part, _ recipe: String?) -> View? {
        guard case .named(let type) = shape.unwrapped, blueprint.object(type) != nil else { return nil }
        return View(type: type, part: part, recipe: recipe)
    }

    /// The smallest request of a route, with one placeholder or one parameter set.
    func request(
        of route: Route, path: (index: Int, value: JSONValue)? = nil, query: (name: String, value: JSONValue)? = nil
    ) -> Change.Witness {
        func texts(_ value: JSONValue) -> [String] {
            (value.array ?? [value]).map { PercentEncoding.escape($0.string ?? $0.description) }
        }
        var values = route.placeholders.enumerated().map { index, placeholder in
            index == path?.index
                ? path?.value ?? .null
                : placeholder.shape.core == .scalar(.int)
                    ? placeholder.shape.wire(1) ?? 1 : sample(placeholder.shape, named: placeholder.name)
        }[...]
        var target = blueprint.basePath
        for part in route.path.parts {
            if case .literal(let text) = part {
                target += text
            } else {
                target += texts(values.popFirst() ?? "").joined(separator: ",")
            }
        }
        let needed = route.query.filter { !$0.type.isOptional && $0.wireName != query?.name }.map {
            (name: $0.wireName, value: sample($0.shape, named: $0.name))
        }
        let members = (needed + [query].compactMap { $0 }).flatMap { name, value in
            value.object?.map { ("\(name)[\($0.key)]", $0.value) } ?? [(name, value)]
        }
        let pairs = members.flatMap { name, value in
            texts(value).map { PercentEncoding.escape(name) + "=" + $0 }
        }
        let body = route.body.map { body in
            JSONValue.null.setting(
                view(of: body.shape, body.part, body.recipe).map { sample($0) } ?? sample(body.shape), at: body.envelope
            )
        }
        return Change.Witness(
            isReply: false, route: api.fullName(of: route), method: api.sentMethod(of: route).rawValue,
            target: target + (pairs.isEmpty ? "" : "?" + pairs.joined(separator: "&")), body: body)
    }
}
