import RestGenJSON
import RestGenSchema

extension Operation {
    var parameters: [JSONValue] {
        let known = JSONValue.members([
            "name": "If-None-Match", "in": "header", "description": "The `ETag` of an earlier reply.",
            "schema": .type("string"),
        ])
        let constants = route.headers.map { header -> JSONValue in
            let schema: JSONValue = ["type": "string", "const": .string(header.value)]
            return ["name": .string(header.name), "in": "header", "required": true, "schema": schema]
        }
        let own =
            placeholders + queryParameters
            + route.headerParameters.map { parameter($0, in: $0.isCookie ? "cookie" : "header") }
        var seen: Set<[String?]> = []
        func isNew(_ parameter: JSONValue) -> Bool {
            let (name, place) = (parameter["name"]?.string, parameter["in"]?.string)
            return seen.insert([place, place == "header" ? name?.lowercased() : name]).inserted
        }
        return own.filter(isNew)
            + (constants + (hasEntityTag ? [known] : [])).filter(isNew).map {
                components.shared($0, named: $0["name"]?.string ?? "", in: .parameters)
            }
    }

    var queryParameters: [JSONValue] {
        let list = route.takesListQuery ? resource?.listQuery : nil
        let filters = (list?.filters ?? []).map {
            let shape = schemas.api.shape($0.type, through: $0.transform).unwrapped
            return query(
                $0.wireName, "Only records with this `\($0.field)`.", textSchema(of: shape) ?? schemas.schema(of: shape)
            )
        }
        return (route.query + (list?.parameters ?? [])).map { parameter($0, in: "query") } + filters
            + (flagParameter.map { [$0] } ?? []) + (list?.sort.map(sorting) ?? [])
            + (route.result?.pagination.map(paging) ?? []) + includes + batch
    }

    private var includes: [JSONValue] {
        guard route.takesInclude || route.takesListQuery else { return [] }
        let all = Dictionary(grouping: resource?.relations.compactMap(\.include) ?? [], by: \.parameter)
        return all.sorted { $0.key < $1.key }.map { name, includes in
            let words: JSONValue = ["type": "string", "enum": .array(includes.map { .string($0.word) })]
            return list(name, "The related records to send too.", of: words, style: includes[0].style)
        }
    }

    /// Empty if a filter or a declared parameter stands for it.
    private var batch: [JSONValue] {
        guard route.kind == .action(.list), let resource, let batch = resource.batch,
            let key = wire.resource.flatMap({ schemas.blueprint.field(resource.key?.field, of: $0) }),
            !(wire.query.map(\.name) + resource.wire.filters.map(\.name)).contains(batch.parameter)
        else { return [] }
        return [
            list(
                batch.parameter, "Only the records with these keys.", of: schemas.schema(of: key.shape),
                style: batch.style)
        ]
    }

    private func list(_ name: String, _ doc: String, of items: JSONValue, style: ListStyle) -> JSONValue {
        let text: TextStyle? = TextStyle(of: .list(.scalar(.string)), style, in: schemas.blueprint)
        return query(name + (text?.suffix ?? ""), doc, ["type": "array", "items": items])
            .adding(["style": .text(text?.name), "explode": (text?.explodes).map(JSONValue.bool)])
    }

    /// The schema of a value that a query or a form spells otherwise than JSON does.
    func textSchema(of shape: Shape) -> JSONValue? {
        guard schemas.blueprint.forms == .php else { return nil }
        if case .list(let item) = shape { return textSchema(of: item).map { ["type": "array", "items": $0] } }
        return shape == .scalar(.bool) ? ["type": "integer", "enum": [0, 1]] : nil
    }

    private var placeholders: [JSONValue] {
        zip(zip(path.placeholders, route.pathParameters), wire.placeholders).map { named, placeholder in
            let schema = schemas.schema(of: placeholder.shape)
            let head: JSONValue = ["name": .string(named.0), "in": "path", "required": true]
            return head.documented(named.1.doc).adding([
                "schema": schema, "x-restgen-segments": .text(route.path.spans[named.1.name]?.description),
            ])
        }
    }

    private func parameter(_ source: Parameter, in place: String) -> JSONValue {
        let shape = source.shape
        let style = place != "header" ? TextStyle(of: shape, source.style, in: schemas.blueprint) : nil
        // The client leaves an empty list or map out, and only the user's Swift can spell a value for its transformer.
        let isRequired =
            switch shape {
            case .optional, .list, .map: false
            case .scalar, .named, .coded: true
            }
        let isSpelled = source.transform?.needsSwift != true
        let schema =
            (place == "query" ? textSchema(of: shape.unwrapped) : nil)
            ?? schemas.schema(of: shape.unwrapped).adding([
                "default": isSpelled ? source.defaultValue.flatMap(shape.wire) : nil,
                "examples": isSpelled ? source.example.flatMap(shape.wire).map { [$0] } : nil,
            ])
        let head = JSONValue.members([
            "name": .string(source.wireName + (style?.suffix ?? "")), "in": .string(place),
            "required": .flag(isRequired),
        ])
        if [.json, .bare].contains(source.style) {
            return head.documented(source.doc, source.deprecation).adding([
                "content": ["application/json": ["schema": schema]]
            ])
        }
        return head.documented(source.doc, source.deprecation).adding([
            "allowReserved": .flag(source.allowsReserved),
            "style": .text(style?.name),
            "explode": (style?.explodes ?? (source.style == .flat ? true : nil)).map(JSONValue.bool), "schema": schema,
        ])
    }

    private func sorting(_ sort: ListQuery.Sort) -> [JSONValue] {
        func choice(_ words: [String]) -> JSONValue {
            var seen: Set<String> = []
            return ["type": "string", "enum": .array(words.filter { seen.insert($0).inserted }.map(JSONValue.string))]
        }
        let words = sort.options.map(\.wireWord)
        guard let direction = sort.directionParameter else {
            return [
                query(
                    sort.parameter, "What to sort by; `-` reverses the order.",
                    choice(words.flatMap { [$0, "-" + $0] }))
            ]
        }
        return [
            query(sort.parameter, "What to sort by.", choice(words)),
            query(direction, "The direction of the sort.", choice(["asc", "desc"])),
        ]
    }

    private func paging(_ pagination: Pagination) -> [JSONValue] {
        guard !pagination.isInBody else { return [] }
        let positive: JSONValue = ["type": "integer", "minimum": 1]
        let counted = JSONValue.type("integer").adding([
            "minimum": .count(pagination.probesFirst ? 0 : pagination.start), "default": .count(pagination.first),
        ])
        let start: JSONValue =
            switch pagination.style {
            case .page, .link: query(pagination.parameter, "The number of the page.", counted)
            case .offset: query(pagination.parameter, "How many items to skip.", counted)
            case .cursor:
                query(pagination.parameter, "Where the page starts, as the page before it says.", .type("string"))
            }
        guard let size = pagination.sizeParameter else { return [start] }
        return [
            start, query(size, "The most items on a page.", positive.adding(["default": .count(pagination.pageSize)])),
        ]
    }

    private func query(_ name: String, _ doc: String, _ schema: JSONValue) -> JSONValue {
        ["name": .string(name), "in": "query", "description": .string(doc), "schema": schema]
    }
}
