import RestGenJSON
import RestGenSchema

/// A reply that wraps one record or a list of them.
struct Envelope {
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
            let isFact = reply.count > 1 && PageWords.isFact(member.key, beside: "")
            return holdsRecords && !isFact && (Self.isGeneric(member.key) || !Self.isMetadata(member.key))
        }
        guard candidates.count == 1, let (key, content) = candidates.first, key != "none", NameAllocator.isPlain(key),
            reply.keys.allSatisfy({
                $0 == key || Self.isMetadata($0) || content.array != nil && PageWords.isFact($0, beside: key)
            }),
            content.array != nil || reply.count == 1 || Self.isGeneric(key)
        else { return nil }
        (self.key, self.content, self.reply) = (key, content, reply)
    }

    private static func isGeneric(_ key: String) -> Bool { PageWords.lists.contains(PageWords.word(key)) }

    private static func isMetadata(_ key: String) -> Bool {
        NameAllocator.words(key).last.map(metadataWords.contains) ?? false
    }

    var subject: String? { Self.isGeneric(key) ? nil : key }

    private var isStripeList: Bool { reply["object"] == "list" && reply["has_more"]?.bool != nil }
    private var neighbour: String? { SampledPage(reply, list: key).link }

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

    var pagination: JSONValue? {
        guard isStripeList else { return SampledPage(reply, list: key).pagination.map(JSONValue.object) }
        return [
            "style": "cursor", "cursor": "starting_after", "size": "limit", "next": "\(key)[-1].id", "more": "has_more",
        ]
    }

    /// The members that neither the records nor the pagination account for.
    var unread: [(key: String, value: JSONValue)] {
        let isPaged = content.array != nil && pagination != nil
        return reply.filter { $0.key != key && !(isPaged && PageWords.isFact($0.key, beside: key)) }
    }

    /// Whether the reply links to another page, and so shows the style of its pagination for certain.
    var hasNeighbour: Bool { neighbour != nil }
}
