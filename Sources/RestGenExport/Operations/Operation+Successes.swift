import RestGenJSON
import RestGenSchema

extension Operation {
    typealias Response = (status: Int, json: JSONValue)

    var successes: [Response] {
        var (content, replies) = (content, [Response]())
        if let stream, let media = streamContent?.object {
            if stream.status == route.status {
                var all = content?.object ?? [:]
                for (type, item) in media { all[type] = item }
                content = .object(all)
            } else {
                replies.append((stream.status, ["description": "The stream.", "content": .object(media)]))
            }
        }
        let reply = JSONValue.members(["description": .string(outcome), "headers": .map(headers), "content": content])
        replies.insert((route.status, reply), at: 0)
        guard hasEntityTag else { return replies }
        let unchanged: JSONValue = [
            "description": "The reply would be the one that `If-None-Match` names.", "headers": ["ETag": entityTag],
        ]
        return replies + [(304, components.shared(unchanged, named: "NotModified", in: .responses))]
    }

    var creates: Bool {
        if case .nestedCreate = route.kind { true } else { route.kind == .action(.create) }
    }

    var linksBothWays: Bool { route.result?.pagination?.linksBothWays ?? false }

    private var outcome: String {
        if creates { return "Created." }
        if route.result?.isStream == true { return "The stream." }
        if route.result?.pagination != nil { return "One page of the list." }
        return route.kind == .action(.exists) ? "It exists." : route.result == nil ? "Done." : "The result."
    }

    private var content: JSONValue? {
        guard let result = wire.result, !result.isStream, route.status != 204, route.method != .head else { return nil }
        guard !result.isRaw else { return Self.rawContent(result.shape, type: result.mediaType) }
        var layout = NestedSchema()
        let resources = returnedResources
        let value = resources ?? schemas.schema(of: result.shape, recipe: result.recipe)
        let style = wire.xml?.reply == nil ? nil : wire.xml?.style
        layout.add(
            value.adding(["examples": resources == nil ? route.example.map { [$0] } : nil]).named(
                at: result.envelope, style: style),
            at: result.envelope)
        if let envelope = result.envelope {
            // A cursor such as `data[-1].id` is part of the list.
            for case (.body(let path), let schema, let isAlways) in pageFacts where !path.overlaps(envelope) {
                layout.add((isAlways ? schema : schema.orNull).named(at: path, style: style), at: path)
            }
        }
        if let includedResources { layout.add(includedResources, at: JSONPath(key: "included"), isRequired: false) }
        let type = resources != nil ? JSONAPILayout.mediaType : style == nil ? result.mediaType : wire.xml?.mediaType
        return .object([type ?? "application/json": ["schema": xml(layout.schema, root: wire.xml?.reply)]])
    }

    /// What a reply says about its page, and whether it always has something to say.
    private var pageFacts: [(source: Pagination.Source?, schema: JSONValue, isAlways: Bool)] {
        guard let pagination = route.result?.pagination else { return [] }
        let url = ScalarType.url.schema
        let next = pagination.givesLink ? url : .type(pagination.style == .cursor ? "string" : "integer")
        return [
            (pagination.total, Self.total.documented("How many items the whole list has."), true),
            (pagination.next, next.documented("Where the next page is, if there is one."), false),
            (
                linksBothWays ? .body(JSONPath(key: "previous")) : nil,
                url.documented("Where the page before is, if there is one."), false
            ),
            (pagination.more, JSONValue.type("boolean").documented("Whether more pages follow."), true),
            (pagination.last, JSONValue.type("boolean").documented("Whether this page is the last."), true),
            (pagination.pages, Self.total.documented("How many pages the whole list has."), true),
        ]
    }

    private static let total: JSONValue = ["type": "integer", "minimum": 0]

    private var entityTag: JSONValue {
        header("ETag", "A value for `If-None-Match` or `If-Match`.", .type("string"), isAlways: true)
    }

    private var headers: JSONObject {
        var headers: JSONObject = [:]
        let pagination = route.result?.pagination
        if creates {
            headers["Location"] = header("Location", "The new record's URL.", ScalarType.url.schema, isAlways: true)
        }
        let isUpdate = route.kind == .action(.update) || route.kind == .action(.replace)
        if hasEntityTag || (isUpdate && route.status == 200 && route.result != nil) { headers["ETag"] = entityTag }
        if let pagination, !pagination.isInBody {
            headers["Link"] = header(
                "Link", "The URLs of other pages.", .type("string"), isAlways: pagination.style != .cursor)
        }
        if pagination != nil || returnsRecords {
            let isList = if case .nestedList = route.kind { true } else { route.kind == .action(.list) }
            headers["X-Total-Count"] = header(
                "X-Total-Count", "How many items the whole list has.", Self.total, isAlways: pagination != nil || isList
            )
        }
        for case (.header(let name), let schema, let isAlways) in pageFacts
        where !headers.keys.contains(where: { $0.lowercased() == name.lowercased() }) {
            headers[name] = header(name, nil, schema, isAlways: isAlways)
        }
        for own in route.replyHeaders
        where !headers.keys.contains(where: { $0.lowercased() == own.wireName.lowercased() }) {
            let schema = own.style == .json ? .type("string") : schemas.schema(of: own.shape.unwrapped)
            headers[own.wireName] = header(own.wireName, own.doc, schema, isAlways: !own.type.isOptional)
        }
        return headers
    }

    private func header(_ name: String, _ doc: String?, _ schema: JSONValue, isAlways: Bool) -> JSONValue {
        // The stream that shares this reply has none of its headers.
        let isAlways = isAlways && twin?.status != route.status
        return components.shared(
            .members(["description": .text(doc), "required": .flag(isAlways), "schema": schema]),
            named: isAlways ? name : "Optional-" + name, in: .headers)
    }
}
