import RestGenJSON

extension Blueprint {
    /// Reads the stored form. Every index and field name in the result refers to something.
    package init(json: JSONValue) throws {
        let root = StoredValue(json: json)
        let version = try root["version"].whole(in: 1...Int.max)
        guard version <= Self.version else {
            throw BlueprintError(
                "the blueprint has version \(version), but this release of restgen reads up to \(Self.version); "
                    + "update the restgen package")
        }
        let reader = BlueprintReader(typeCount: json["types"]?.array?.count ?? 0)
        self.init(name: try root["name"].text())
        basePath = try root["basePath"].present?.text() ?? ""
        types = try root["types"].items(reader.definition)
        resources = try root["resources"].items(reader.resource)
        routes = try root["routes"].items(reader.route)
        try checkReferences()
    }
}

/// Reads each part of the stored form on its own.
private struct BlueprintReader {
    let typeCount: Int

    func definition(_ stored: StoredValue) throws -> Blueprint.Definition {
        if let values = try stored["enum"].present?.items({ try $0.value() }) {
            guard !values.isEmpty else { throw stored["enum"].expected("at least one value") }
            return .enumeration(values: values, isClosed: try stored["closed"].flag())
        }
        if let variants = try stored["oneOf"].present?.items({ (try $0["name"].text(), try shape($0["shape"])) }) {
            guard !variants.isEmpty else { throw stored["oneOf"].expected("at least one variant") }
            return .union(variants: variants, tag: try stored["tag"].present?.text())
        }
        var object = Blueprint.Object(name: try stored["name"].text(), fields: try fields(stored["fields"]))
        object.extra = try stored["extra"].present.map(shape)
        let recipes = try stored["recipes"].present?.items { (try $0["name"].text(), try fields($0["fields"])) }
        for (name, fields) in recipes ?? [] { object.recipes[name] = fields }
        return .object(object)
    }

    func resource(_ stored: StoredValue) throws -> Blueprint.Resource {
        let name = try stored["name"].text()
        var resource = try Blueprint.Resource(
            name: name, swiftName: stored["swiftName"].present?.text() ?? name, pluralName: stored["plural"].text(),
            type: type(stored["type"]), path: stored["path"].template(), key: stored["key"].present?.text())
        resource.placeholderKey = stored["placeholderKey"].json
        resource.parents = try stored["parents"].present?.items(parent) ?? []
        resource.filters = try stored["filters"].present?.items(filter) ?? []
        resource.sort = try stored["sort"].present.map {
            try Blueprint.Sort(
                parameter: $0["parameter"].text(), directionParameter: $0["direction"].present?.text(),
                options: $0["options"].items(filter))
        }
        resource.fixtures = try stored["fixtures"].present.map {
            if let records = $0.json?.array { return .records(records) }
            return .count(try $0.whole(in: 0...(resource.key == nil ? 1 : Blueprint.Resource.fixtureLimit)))
        }
        return resource
    }

    func route(_ stored: StoredValue) throws -> Blueprint.Route {
        let word = stored["kind"].present ?? stored["name"]
        let kind: Blueprint.Route.Kind =
            switch try word.text() {
            case "custom": .custom
            case "nestedList": .nestedList(parent: try stored["parent"].whole())
            case "nestedCreate": .nestedCreate(parent: try stored["parent"].whole())
            default: .action(try word.word())
            }
        var route = try Blueprint.Route(
            name: stored["name"].text(), kind: kind, resource: stored["resource"].present?.whole(),
            method: stored["method"].text(), path: stored["path"].template())
        route.placeholders = try stored["placeholders"].present?.items(placeholder) ?? []
        route.query = try stored["query"].present?.items(parameter) ?? []
        route.body = try stored["body"].present.map(body)
        route.result = try stored["result"].present.map(reply)
        route.auth = try stored["auth"].present.map(auth) ?? .none
        route.errorShape = try stored["error"].present.map(shape)
        let errors = stored["fieldErrors"]
        route.fieldErrors = try FieldErrors(
            path: errors["at"].present?.path(),
            item: errors["field"].present.map { try .init(field: $0.path(), message: errors["message"].path()) })
        route.validationStatus = try stored["validationStatus"].present?.whole(in: 100...599) ?? 422
        route.status = try stored["status"].present?.whole(in: 100...599) ?? 200
        route.example = stored["example"].json
        return route
    }

    private func type(_ stored: StoredValue) throws -> Int {
        let index = try stored.whole()
        guard index < typeCount else { throw stored.expected("the index of a type, not \(index)") }
        return index
    }

    private func shape(_ stored: StoredValue) throws -> Shape {
        var wrappers: [(Shape) -> Shape] = []
        var current = stored
        while let keys = current.json?.object?.keys {
            if keys.contains("codec") {
                let codec = try codec(current["codec"])
                wrappers.append { .coded(codec, $0) }
                current = current["of"]
                continue
            }
            let kinds: [(String, (Shape) -> Shape)] = [
                ("list", Shape.list), ("map", Shape.map), ("optional", Shape.optional),
            ]
            guard let (key, wrap) = kinds.first(where: { keys.contains($0.0) }) else {
                throw current.expected("a shape")
            }
            wrappers.append(wrap)
            current = current[key]
        }
        guard let text = current.json?.string else {
            return wrappers.reversed().reduce(.named(try type(current))) { $1($0) }
        }
        let isOptional = text.hasSuffix("?")
        guard let scalar = ScalarType(rawValue: isOptional ? String(text.dropLast()) : text) else {
            throw current.expected("a known type, not \(JSONValue.string(text))")
        }
        if isOptional { wrappers.append(Shape.optional) }
        return wrappers.reversed().reduce(.scalar(scalar)) { $1($0) }
    }

    private func codec(_ stored: StoredValue) throws -> Codec {
        if let format = try stored["day"].present?.text() { return .day(format: format) }
        if let format = try stored["instant"].present?.text() { return .instant(format: format) }
        if let table = stored["table"].present {
            return .table(try table.items { try Codec.Pair(wire: $0["wire"].value(), value: $0["value"].value()) })
        }
        guard let match = Codec.named.first(where: { $0.name == stored.json?.string }) else {
            throw stored.expected("a known codec")
        }
        return match.codec
    }

    private func fields(_ stored: StoredValue) throws -> [Blueprint.Field] {
        let fields = try stored.items(field)
        guard Set(fields.map(\.name)).count == fields.count else { throw stored.expected("free of repeated names") }
        return fields
    }

    private func field(_ stored: StoredValue) throws -> Blueprint.Field {
        let name = try stored["name"].text()
        var field = try Blueprint.Field(
            name: name, path: stored["path"].present?.path() ?? JSONPath(key: name), shape: shape(stored["shape"]))
        guard !field.path.steps.isEmpty else { throw stored["path"].expected("at least one step") }
        (field.defaultValue, field.example) = (stored["default"].json, stored["example"].json)
        if let sides = try stored["on"].present?.text() {
            (field.isOnModel, field.isOnDraft) = (sides.contains("m"), sides.contains("d"))
            field.isOnPatch = sides.contains("p")
        }
        field.usesCommas = try stored["commas"].flag()
        field.constraints.min = try stored["min"].present?.number()
        field.constraints.max = try stored["max"].present?.number()
        field.constraints.minLength = try stored["minLength"].present?.whole()
        field.constraints.maxLength = try stored["maxLength"].present?.whole(
            in: (field.constraints.minLength ?? 0)...Int.max)
        field.constraints.pattern = try stored["pattern"].present?.pattern()
        field.constraints.isUnique = try stored["unique"].flag()
        return field
    }

    private func parent(_ stored: StoredValue) throws -> Blueprint.Parent {
        var parent = try Blueprint.Parent(
            name: stored["name"].text(), resource: stored["resource"].whole(), foreignKey: stored["foreignKey"].text(),
            onDelete: stored["onDelete"].word())
        parent.hasOneChild = try stored["hasOne"].flag()
        return parent
    }

    private func filter(_ stored: StoredValue) throws -> Blueprint.Filter {
        try Blueprint.Filter(
            name: stored["name"].text(), field: (stored["field"].present ?? stored["name"]).text(),
            assumed: stored["assumed"].present?.text(), all: stored["all"].present?.text())
    }

    private func placeholder(_ stored: StoredValue) throws -> Blueprint.Placeholder {
        try .init(name: stored["name"].text(), shape: shape(stored["shape"]), role: stored["role"].word())
    }

    private func parameter(_ stored: StoredValue) throws -> Blueprint.Parameter {
        try .init(name: stored["name"].text(), shape: shape(stored["shape"]), usesCommas: stored["commas"].flag())
    }

    private func body(_ stored: StoredValue) throws -> Blueprint.Body {
        var body = try Blueprint.Body(shape: shape(stored["shape"]), part: stored["part"].word())
        if let encoding = stored["encoding"].present { body.encoding = try encoding.word() }
        body.envelope = try stored["envelope"].present?.path()
        body.recipe = try stored["recipe"].present?.text()
        return body
    }

    private func reply(_ stored: StoredValue) throws -> Blueprint.Reply {
        var reply = Blueprint.Reply(shape: try shape(stored["shape"]))
        reply.envelope = try stored["envelope"].present?.path()
        reply.pagination = try stored["pagination"].present.map {
            try Pagination(
                style: $0["style"].word(), parameter: $0["parameter"].text(), sizeParameter: $0["size"].present?.text(),
                next: source($0["next"]), more: source($0["more"]), total: source($0["total"]),
                pageSize: $0["pageSize"].present?.whole(in: 1...Int.max))
        }
        reply.isRaw = try stored["raw"].flag()
        reply.recipe = try stored["recipe"].present?.text()
        return reply
    }

    private func source(_ stored: StoredValue) throws -> Pagination.Source? {
        if let header = try stored["header"].present?.text() { return .header(header) }
        return try stored.present.map { .body(try $0.path()) }
    }

    private func auth(_ stored: StoredValue) throws -> RouteAuth {
        let scheme: AuthScheme =
            switch try stored["kind"].text() {
            case "basic": .basic
            case "bearer": .bearer
            case "header": try .header(name: stored["name"].text(), prefix: stored["prefix"].text())
            case "query": .query(name: try stored["name"].text())
            default: throw stored["kind"].expected("a known kind of credentials")
            }
        return try stored["optional"].flag() ? .optional(scheme) : .required(scheme)
    }
}
