import RestGenSchema

/// The pages of one route, or why it has none although it takes a place in a list.
struct RoutePages {
    private static let usualSize: Int = 20

    private let operation: DocumentOperation
    private let clues: PageClueReader
    /// Nil unless the route is paged.
    private let list: ListShape?
    /// The pagination of the resource that the route has joined, whose keys it must not inherit.
    var inherited: [(String, Node?)] = []
    /// Whether the route states its pages itself, as all do but a resource's list.
    private var isOwn: Bool = false

    /// Nil for a method that gives no lists.
    init?(_ operation: DocumentOperation, shapes: SchemaInspector) {
        guard operation.method == "GET" || operation.method == "POST" else { return nil }
        (self.operation, clues) = (operation, PageClueReader(shapes: shapes))
        list = ListShape(operation, shapes: shapes).flatMap { $0.pagination.isEmpty ? nil : $0 }
    }

    /// The component that wrapped the list, which a page makes needless.
    var absorbed: String? {
        guard let list, isOwn, !list.holdsMore, list.envelope != nil else { return nil }
        return clues.shapes.types.reader.view(of: list.reply).component?.name
    }

    /// Gives each required parameter of the pages a value for the first, and the route its list. True if it now has
    /// its `returns`; a reply that holds more than the list keeps its own type.
    mutating func apply(to plan: inout RoutePlan, isSupplied: Bool) -> Bool {
        isOwn = !isSupplied
        guard let list else { return false }
        if let pages = list.queryPages { start(pages, in: &plan) }
        guard isOwn, !list.holdsMore, list.envelope != nil else { return false }
        let item = clues.shapes.types.type(of: list.item, named: operation.stem + "Item", use: .reply)
        plan.returns = .text("list<\(item.expression)>" + (list.isOptional ? "?" : ""), at: list.reply.location)
        return true
    }

    /// A route's other keys, with its `envelope` and `pagination` among them.
    func keys(over others: [(String, Node?)]) -> [(String, Node?)] {
        guard let list, isOwn else { return others }
        let at = operation.location
        var keys = list.pagination
        let style = keys.first?.1?.text
        if style == inherited.first?.1?.text {
            let names = ["page", "offset", "cursor"]
            for (key, _) in inherited
            where key != "pageSize"
                && !keys.contains(where: { $0.0 == key || names.contains($0.0) && names.contains(key) })
            {
                let usual = ["first": style == "offset" ? "0" : "1", "size": style == "offset" ? "limit" : "none"]
                keys.append(
                    (key, .plain(names.contains(key) ? (style == "link" ? "page" : key) : usual[key] ?? "none", at: at))
                )
            }
        }
        var envelope = others.first { $0.0 == "envelope" }?.1
        if let path = list.envelope.map({ Node.text($0, at: at) }) {
            if list.holdsMore {
                keys.append(("items", path))
            } else {
                envelope = .map([("request", envelope), ("many", path)], at: at)
            }
        }
        return others.filter { $0.0 != "envelope" && $0.0 != "pagination" }
            + [("envelope", envelope), ("pagination", keys.count == 1 ? keys[0].1 : .map(keys, at: at))]
    }

    /// Why a route that takes a place is not paged, and the `pagination` that would page it.
    func note(forRouteAt route: [String]) -> Diagnostic? {
        // Of a resource's actions, only the list can be paged.
        guard list == nil, isOwn || route.last == "list",
            let reply = operation.successes.compactMap(\.payload).first(where: { $0.kind == .json })?.schema
        else { return nil }
        let inQuery = PageGuess.likelyPlace(among: clues.query(of: operation))
        guard let (place, style) = inQuery ?? PageGuess.likelyPlace(among: clues.body(of: operation)) else {
            return nil
        }
        let lists = clues.lists(in: reply)
        let paths =
            lists.isEmpty
            ? (clues.shapes.properties(reply) ?? []).filter { clues.shapes.item($0.schema) != nil }.map(\.name)
            : lists.map(\.path)
        guard inQuery != nil || !lists.isEmpty else { return nil }
        var keys = ["style: \(style.rawValue)"]
        if place.name != style.rawValue { keys.append("\(style.rawValue): \"\(place.name.printable)\"") }
        if inQuery == nil { keys.append("in: body") }
        if style == .page, place.usual != 1 { keys.append("first: unknown") }
        if style == .cursor { keys.append("next: PATH") }
        if isOwn, !paths.isEmpty, paths != [""] {
            keys.append("items: \(paths.count == 1 ? paths[0].printable : "PATH")")
        }
        let reason =
            if clues.reply(of: operation) == nil {
                "its replies are not all the same JSON"
            } else if paths.count > 1 {
                "its reply has several lists: \(paths.joined(separator: ", ").printable)"
            } else if lists.isEmpty {
                "its reply is not described as one list"
            } else {
                "nothing in its reply is known to give the next cursor"
            }
        let own = "{\(paths.isEmpty ? "returns: list<TYPE>, " : "")pagination: {\(keys.joined(separator: ", "))}}"
        let lines = route.reversed().reduce(own) { "{\($1): \($0)}" }
        let message =
            "\(operation.method) \(operation.address.path.printable) takes '\(place.name.printable)' but is not paged, "
            + "since \(reason); to page it, write beside 'import': \(lines.dropFirst().dropLast())"
        return Diagnostic(.note, message, at: operation.location)
    }

    /// Where nothing says which page is the first, the caller does. No first request can have a cursor.
    private func start(_ pages: PageGuess, in plan: inout RoutePlan) {
        let required = clues.requiredQuery(of: operation)
        for (index, (name, node)) in plan.query.enumerated() {
            guard let schema = required[name], let node, let type = (node["type"] ?? node).text else { continue }
            var value: Int?
            if name == pages.place?.name, pages.style == .cursor {
                plan.query[index].1 = node.setting([
                    ("type", .text(type.hasSuffix("?") ? type : type + "?", at: node.location))
                ])
            } else if name == pages.place?.name, pages.place?.kind == .number || pages.style != .link {
                value = pages.first
            } else if let size = pages.size, name == size.name {
                let most = schema.flatMap(clues.shapes.core)?["maximum"]?.text.flatMap { Int($0) } ?? .max
                value = size.usual ?? min(max(Self.usualSize, size.minimum ?? 1), most)
            }
            guard let value, ["int", "int64", "double", "string"].contains(type) else { continue }
            let written = Node(.scalar(String(value), isPlain: type != "string"), at: node.location)
            plan.query[index].1 = node.setting([("default", written)])
        }
    }
}
