/// A successful reply's document, flattened.
struct JSONAPIReply {
    private struct Identifier: Hashable {
        let type: String
        let id: String

        init?(_ json: JSONValue) {
            guard let type = json["type"]?.string, let id = json["id"]?.scalarText else { return nil }
            (self.type, self.id) = (type, id)
        }
    }

    private struct Entry {
        let type: JSONAPIType
        let resource: JSONValue
        var record: JSONObject
    }

    /// Where servers say in `meta` how long the whole list is, which the specification leaves to them.
    private static let totals: [[String]] = [
        ["total"], ["pagination", "count"], ["pagination", "total"], ["page", "total"], ["stats", "total", "count"],
        ["record_count"], ["record-count"], ["recordCount"], ["total_count"], ["total-count"], ["totalCount"],
        ["count"],
    ]

    private var document: JSONObject
    /// The primary data, and then what is included.
    private var entries: [Entry] = []
    private let primaryCount: Int
    /// The positions of the primary records to which others link. A document does not repeat them in `included`.
    private var linked: Set<Int> = []

    init(_ json: JSONValue, of type: JSONAPIType, among types: [String: JSONAPIType]) throws {
        guard let document = json.object, json["data"] != nil || json["meta"] != nil else {
            throw BodyFault("it is not a JSON:API document, since it has no 'data'")
        }
        let data = document["data"] ?? .null
        let primary = data.array ?? (data.isNull ? [] : [data])
        (self.document, primaryCount) = (document, primary.count)
        for (index, resource) in primary.enumerated() {
            try add(resource, as: type, at: data.array == nil ? "/data" : "/data/\(index)")
        }
        for (index, resource) in (document["included"]?.array ?? []).enumerated() {
            guard let name = resource["type"]?.string else { throw BodyFault("/included/\(index) needs a 'type'") }
            try add(resource, as: types[name] ?? JSONAPIType(name: name), at: "/included/\(index)")
        }
        if entries.count > primaryCount || type.relationships.contains(where: { $0.1.type ?? type.name == type.name }) {
            try followLinks()
        }
    }

    var flat: JSONValue {
        var flat = document
        let records = entries.prefix(primaryCount).map { JSONValue.object($0.record) }
        flat["data"] = document["data"]?.array == nil ? records.first ?? .null : .array(records)
        let beside = (linked.sorted() + entries.indices.dropFirst(primaryCount)).map { entries[$0] }
        let lists = Dictionary(grouping: beside, by: \.type.name).sorted { $0.key < $1.key }
            .map { ($0.key, JSONValue.array($0.value.map { .object($0.record) })) }
        flat["included"] = lists.isEmpty ? nil : .object(JSONObject(lists))
        // A link is a URL, or an object that has one.
        flat["links"] = document["links"]?.object.map {
            .object(JSONObject($0.map { ($0.key, $0.value["href"] ?? $0.value) }))
        }
        if var meta = document["meta"]?.object,
            let total = Self.totals.lazy.compactMap({ $0.reduce(document["meta"]) { $0?[$1] }?.scalarText })
                .compactMap({ Int($0) }).first
        {
            meta.addIfAbsent("total", .number(JSONNumber(total)))
            flat["meta"] = .object(meta)
        }
        return .object(flat)
    }

    private mutating func add(_ resource: JSONValue, as type: JSONAPIType, at place: String) throws {
        entries.append(Entry(type: type, resource: resource, record: try type.record(of: resource, at: place)))
    }

    /// Gives each child the key of the parent that lists it, unless it says that itself.
    private mutating func followLinks() throws {
        let positions = Dictionary(
            entries.enumerated().compactMap { index, entry in Identifier(entry.resource).map { ($0, index) } }
        ) { first, _ in first }
        for parent in entries.indices {
            let (type, resource) = (entries[parent].type, entries[parent].resource)
            for (name, relationship) in type.relationships {
                guard let linkage = resource["relationships"]?[name]?["data"] else { continue }
                for child in (linkage.array ?? [linkage]).compactMap({ Identifier($0).flatMap { positions[$0] } }) {
                    if child < primaryCount { linked.insert(child) }
                    guard let back = relationship.inverse.flatMap({ entries[child].type[$0] }),
                        entries[child].record[back.key] == nil, Identifier(resource) != nil
                    else { continue }
                    try back.read(resource, into: &entries[child].record, at: "/data", isRequest: false)
                }
            }
        }
    }
}
