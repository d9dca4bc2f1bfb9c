import RestGenJSON

/// Resolves `returns: stream<T>`, and the keys that go with it.
struct StreamReader {
    private static let opener: String = "stream<"

    let context: Context
    let form: Form
    private var reporter: Reporter { context.reporter }

    static func opensStream(_ text: String) -> Bool { text.prefix(opener.count).lowercased() == opener }

    /// The `T` of `stream<T>`, at its own place in the file. Nil if the route returns anything else.
    var item: Node? {
        guard let node = form["returns"], let text = node.text, Self.opensStream(text), text.hasSuffix(">"),
            context.names[text] == nil
        else { return nil }
        let inner = String(text.dropFirst(Self.opener.count).dropLast())
        var location = node.location
        location.column += Self.opener.count + (node.plainText == nil ? 1 : 0)
        location.length = max(inner.unicodeScalars.count, 1)
        return Node(.scalar(inner, isPlain: true), at: location)
    }

    /// Makes a stream of the route's result, which is one item so far.
    func apply(conventions: Conventions, resource: Resource?, to route: inout Route) {
        guard let item else {
            if let node = form["streamFlag"] {
                reporter.error("'streamFlag' needs the route to have 'returns: stream<T>'", at: node.location)
            }
            return
        }
        guard let type = route.result?.type else {
            return reporter.error("a stream needs the type of its items, as in stream<json>", at: item.location)
        }
        if route.kind != .custom {
            reporter.error(
                "\(route.name.quoted) is a standard route, so it cannot return a stream; add a route of another name",
                at: item.location)
        }
        if context.api.resolved(type).innermost == .scalar(.file) {
            reporter.error(
                "a stream's items cannot be files; to download one, write 'returns: file'", at: item.location)
        }
        if let node = form["pagination"], conventions.pagination != nil {
            reporter.error("a stream has no pages; remove 'pagination', or return a list", at: node.location)
        }
        var result = RouteResult(wire: .init(shape: context.api.shape(type)), type: type)
        result.isStream = true
        result.envelope = conventions.named(conventions.envelope.one, for: resource)
        if let index = route.headers.firstIndex(where: { $0.name.lowercased() == "accept" }) {
            result.mediaType = StreamFraming.mediaTypes(in: route.headers[index].value).first
            // What the other routes accept would make a server refuse this one.
            let isOwn = form["headers"]?.entries?.contains { $0.key.lowercased() == "accept" } ?? false
            if result.mediaType == nil, !isOwn { route.headers.remove(at: index) }
        }
        route.result = result
        readFlag(into: &route)
    }

    private func readFlag(into route: inout Route) {
        guard let node = form["streamFlag"], let name = reporter.text(node, "the name of a field or a parameter") else {
            return
        }
        func isFlag(_ type: TypeReference) -> Bool { context.api.resolved(type).unwrapped == .scalar(.bool) }
        if let index = route.query.firstIndex(where: { $0.wireName == name && isFlag($0.type) }) {
            route.query.remove(at: index)
            route.wire.query.remove(at: index)
            route.result?.flagParameter = name
        } else if case .value(let type)? = route.body?.content, case .named(let id) = context.api.resolved(type),
            let field = context.api.object(id)?.fields.first(where: {
                $0.path == JSONPath(key: name) && $0.isOnModel && !$0.isReadOnly && isFlag($0.type)
            })
        {
            route.result?.flagField = field.name
        } else if !(route.body.map { context.isUnknown($0.type) } ?? false) {
            reporter.error(
                "'streamFlag' must name a 'bool' in the route's query, or in a body that is not optional; "
                    + "\(name.quoted) is neither", at: node.location)
        }
    }
}
