import RestGenJSON
import RestGenSchema

/// Where a reply has its list, and how the next page is asked for.
struct ListShape {
    /// The schema of the whole reply, and of one item.
    let reply: Node
    let item: Node
    /// The path of the list; nil if the reply is the list.
    let envelope: String?
    let isOptional: Bool
    /// Whether the reply holds data besides the list and the facts of its page.
    let holdsMore: Bool
    /// The keys of `pagination`; none if the list comes whole.
    private(set) var pagination: [(String, Node?)] = []
    /// The query parameters that a resource's pages supply. A required one stays with its route.
    private(set) var parameters: Set<String> = []
    /// Nil if the list comes whole, or has its place in the body.
    @RESTBox private(set) var queryPages: PageGuess?

    /// Nil unless the reply holds one list. With a `model`, that must be a list of it, and `key` is the model's.
    init?(_ operation: DocumentOperation, model: Node? = nil, key: String? = nil, shapes: SchemaInspector) {
        let clues = PageClueReader(shapes: shapes)
        guard let reply = clues.reply(of: operation) else { return nil }
        var lists = clues.lists(in: reply)
        if let model { lists.removeAll { shapes.identity($0.item) != shapes.identity(model) } }
        guard lists.count == 1, let list = lists.first else { return nil }
        (self.reply, item, holdsMore) = (reply, list.item, list.holdsMore)
        envelope = list.keys.isEmpty ? nil : list.path
        isOptional = list.isOptional || operation.successes.contains { $0.payload == nil }

        let facts = clues.facts(in: reply, around: list.keys) + clues.headers(of: operation)
        // One variant of a union may come without its id, and then a `last_id` beside the list is surer.
        let hasSurerKey = shapes.properties(list.item) == nil && facts.contains { $0.word == "lastid" }
        let itemKey = hasSurerKey ? nil : clues.hasID(list.item) ? "id" : key?.isEmpty == false ? key : nil
        let lastKey = itemKey.map { JSONPath(steps: list.keys.map { .key($0) } + [.index(-1), .key($0)]).description }
        func guess(_ parameters: [PageClue]) -> PageGuess? {
            PageGuess(parameters: parameters, reply: facts, list: list.keys.last ?? "", lastKey: lastKey)
        }
        var keys: JSONObject
        // Only a request that names a place is safe to send again, unless it is a GET.
        if let pages = guess(clues.query(of: operation)), pages.place != nil || operation.method == "GET" {
            (keys, queryPages) = (pages.keys, pages)
            parameters = Set([pages.place?.name, pages.size?.name].compactMap { $0 })
                .subtracting(clues.requiredQuery(of: operation).keys)
        } else if let pages = guess(clues.body(of: operation)), pages.place != nil, pages.style != .link {
            keys = pages.keys
            keys["in"] = "body"
        } else {
            return
        }
        pagination = keys.map { ($0.key, Self.node($0.value, at: operation.location)) }
    }

    /// Whether a key can be written in a path as it is.
    static func isStep(_ key: String) -> Bool {
        !key.isEmpty && key != "none" && key.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" || $0 == "-" }
    }

    private static func node(_ value: JSONValue, at location: SourceLocation) -> Node {
        if let members = value.object {
            return .map(members.map { ($0.key, node($0.value, at: location)) }, at: location)
        }
        guard let text = value.string, text != "none" else {
            return .plain(value.string ?? value.description, at: location)
        }
        return .text(text, at: location)
    }
}
