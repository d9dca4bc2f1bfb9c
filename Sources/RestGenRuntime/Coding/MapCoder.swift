final class MapCoder<Item>: RESTCoder<[String: Item]>, @unchecked Sendable {
    private let item: RESTCoder<Item>
    private let isLossy: Bool

    init(_ item: RESTCoder<Item>, isLossy: Bool = false) {
        self.item = item
        self.isLossy = isLossy
    }

    override var canWrite: Bool { item.canWrite }
    override func lossy() -> RESTCoder<[String: Item]> { MapCoder(item, isLossy: true) }

    override func applying(_ recipe: AnyRecipe) -> RESTCoder<[String: Item]> {
        MapCoder(item.applying(recipe), isLossy: isLossy)
    }

    override func read(from reader: inout WireReader) throws -> [String: Item] {
        if try reader.skipEmptyList() { return [:] }
        try reader.open(.object)
        var items: [String: Item] = [:]
        var isFirst = true
        while try reader.json.nextMember(isFirst: isFirst) {
            isFirst = false
            let token = try reader.json.key()
            let key = try reader.json.text(of: token)
            if items.index(forKey: key) != nil {
                try reader.json.skipValue()
            } else if let value = isLossy ? try reader.readOrDrop(item) : try item.read(from: &reader) {
                items.updateValue(value, forKey: key)
            }
        }
        return items
    }

    override func swiftNames(of steps: ArraySlice<String>) -> [String] {
        steps.prefix(1) + item.swiftNames(of: steps.dropFirst())
    }

    override var innerCoders: [any RecordSearch] { [item] }

    override func parts(of json: JSONValue) -> [(coder: any RecordSearch, json: JSONValue)] {
        (json.object?.values ?? []).map { (item, $0) }
    }

    override func refreshed(_ value: [String: Item], _ refresh: Refresh) -> [String: Item] {
        value.mapValues { item.refreshed($0, refresh) }
    }

    override var canMiss: Bool { isLossy || item.canMiss }

    override func tree(_ value: [String: Item], over wire: JSONValue, _ writer: inout WireWriter) throws -> JSONValue {
        try writer.descend()
        defer { writer.ascend() }
        var members = JSONObject(
            (wire.object ?? [:]).filter { value[$0.key] != nil || item.reading($0.value) == nil }.map {
                ($0.key, $0.value)
            })
        for (key, member) in value.sorted(by: { $0.key < $1.key }) {
            members[key] = try item.tree(member, over: members[key] ?? .null, &writer)
        }
        return .object(members)
    }

    /// Keys are sorted, so that equal values give equal bytes.
    override func write(_ value: [String: Item], to writer: inout WireWriter) throws {
        try writer.descend()
        writer.json.literal("{")
        for (key, member) in value.sorted(by: { $0.key < $1.key }) {
            writer.json.string(key)
            writer.json.literal(":")
            do {
                try item.write(member, to: &writer)
            } catch {
                throw RESTEncodingError.placing(error, under: [.key(key)])
            }
            writer.json.literal(",")
        }
        writer.json.close(UInt8(ascii: "}"))
        writer.ascend()
    }
}
