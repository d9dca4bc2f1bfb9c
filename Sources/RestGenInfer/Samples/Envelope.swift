import RestGenJSON
import RestGenSchema

/// A reply that wraps one record or a list of them.
struct Envelope {
    private static let genericKeys: Set<String> = [
        "content", "data", "entries", "items", "list", "objects", "records", "result", "results", "rows", "value",
    ]
    /// A key that ends in one of these tells of the reply, not of a record.
    private static let metadataWords: Set<String> = [
        "code", "count", "cursor", "elements", "error", "errors", "first", "included", "kind", "last", "limit", "links",
        "message", "meta", "metadata", "more", "next", "object", "offset", "ok", "page", "pages", "pagination",
        "paging", "prev", "previous", "results", "size", "skip", "status", "success", "token", "total", "url",
    ]

    let key: String
    let content: JSONValue
    private let reply: JSONObject

    init?(_ reply: JSONObject) {
        let candidates = reply.filter { member in
            let holdsRecords = member.value.array?.allSatisfy { $0.object != nil } ?? (member.value.object != nil)
            return holdsRecords && (Self.genericKeys.contains(member.key) || !Self.isMetadata(member.key))
        }
        guard candidates.count == 1, let (key, content) = candidates.first, key != "none", NameAllocator.isPlain(key),
            reply.keys.allSatisfy({ $0 == key || Self.isMetadata($0) }),
            content.array != nil || reply.count == 1 || Self.genericKeys.contains(key)
        else { return nil }
        (self.key, self.content, self.reply) = (key, content, reply)
    }

    private static func isMetadata(_ key: String) -> Bool {
        NameAllocator.words(key).last.map(metadataWords.contains) ?? false
    }

    var subject: String? { Self.genericKeys.contains(key) ? nil : key }

    private var isStripeList: Bool { reply["object"] == "list" && reply["has_more"]?.bool != nil }
    private var neighbour: String? { reply["next"]?.string ?? reply["previous"]?.string }

    /// The list's own path, where the reply links to itself or to another page.
    var path: String? {
        guard let link = isStripeList ? reply["url"]?.string : neighbour else { return nil }
        var path = link.prefix { $0 != "?" }
        if path.hasPrefix("http") { path = path.drop { $0 != "/" }.dropFirst(2).drop { $0 != "/" } }
        let segments = path.split(separator: "/")
        guard path.hasPrefix("/"), !segments.isEmpty, segments.allSatisfy({ NameAllocator.isPlain(String($0)) }) else {
            return nil
        }
        return String(path)
    }

    /// Only for the conventions whose parameters are known, since a reply does not show its request.
    var pagination: JSONValue? {
        if isStripeList {
            return [
                "style": "cursor", "cursor": "starting_after", "size": "limit", "next": "\(key)[-1].id",
                "more": "has_more",
            ]
        }
        if reply["next"] != nil, reply["previous"] != nil {
            let names = (neighbour ?? "").split { "?&".contains($0) }.map { $0.prefix { $0 != "=" } }
            let hasCount = reply["count"]?.int != nil
            let style = !hasCount ? "cursor" : names.contains("offset") || names.contains("limit") ? "offset" : "page"
            var result: JSONObject = ["style": .string(style), "next": "next"]
            if hasCount { result["total"] = "count" }
            return .object(result)
        }
        if reply[key + "Count"]?.int != nil { return ["style": "offset", "total": "\(key)Count"] }
        return ["next_cursor", "nextCursor"].first { reply[$0] != nil }.map {
            ["style": "cursor", "next": .string($0)]
        }
    }

    /// The members that neither the records nor the pagination account for.
    var unread: [(key: String, value: JSONValue)] {
        let paging = content.array == nil ? nil : pagination
        var read = [key] + ["next", "more", "total"].compactMap { paging?[$0]?.string }
        if paging != nil { read += isStripeList ? ["object", "url"] : ["previous"] }
        return reply.filter { !read.contains($0.key) }
    }

    /// Whether the reply links to another page, and so shows the style of its pagination for certain.
    var hasNeighbour: Bool { neighbour != nil }
}
