final class ListCoder<Item>: RESTCoder<[Item]>, @unchecked Sendable {
    private let item: RESTCoder<Item>
    private let isLossy: Bool

    init(_ item: RESTCoder<Item>, isLossy: Bool = false) {
        self.item = item
        self.isLossy = isLossy
    }

    override var canWrite: Bool { item.canWrite }
    override func lossy() -> RESTCoder<[Item]> { ListCoder(item, isLossy: true) }
    override func applying(_ recipe: AnyRecipe) -> RESTCoder<[Item]> {
        ListCoder(item.applying(recipe), isLossy: isLossy)
    }

    @_specialize(where Item == String)
    @_specialize(where Item == Int)
    override func read(from reader: inout WireReader) throws -> [Item] {
        if try reader.json.skipNull() {
            reader.respellings += 1
            return []
        }
        try reader.open(.array)
        var items: [Item] = []
        var isFirst = true
        while try reader.json.nextItem(isFirst: isFirst) {
            isFirst = false
            if !isLossy {
                items.append(try item.read(from: &reader))
            } else if let value = try reader.readOrDrop(item) {
                items.append(value)
            }
        }
        return items
    }

    override func write(_ value: [Item], to writer: inout WireWriter) throws {
        try writer.descend()
        writer.json.literal("[")
        for position in value.indices {
            do {
                try item.write(value[position], to: &writer)
            } catch {
                throw RESTEncodingError.placing(error, under: [.index(position)])
            }
            writer.json.literal(",")
        }
        writer.json.close(UInt8(ascii: "]"))
        writer.ascend()
    }

    override func swiftNames(of steps: ArraySlice<String>) -> [String] {
        steps.prefix(1) + item.swiftNames(of: steps.dropFirst())
    }

    override var innerCoders: [any RecordSearch] { [item] }

    override func parts(of json: JSONValue) -> [(coder: any RecordSearch, json: JSONValue)] {
        (json.array ?? []).map { (item, $0) }
    }

    override func refreshed(_ value: [Item], _ refresh: Refresh) -> [Item] {
        value.map { item.refreshed($0, refresh) }
    }

    override var canMiss: Bool { isLossy || item.canMiss }

    override func tree(_ value: [Item], over wire: JSONValue, _ writer: inout WireWriter) throws -> JSONValue {
        try writer.descend()
        defer { writer.ascend() }
        let stored = wire.array ?? []
        let known: [JSONValue?] = stored.map { item.reading($0).flatMap { try? item.tree($0, &writer) } }
        var items = try value.map { try item.tree($0, &writer) }
        let pairing = ListPairing(known: known, edited: items)
        for (position, source) in pairing.sources.enumerated() {
            guard let source else { continue }
            items[position] =
                items[position] == known[source]
                ? stored[source] : try item.tree(value[position], over: stored[source], &writer)
        }
        if let lost = pairing.doubtful.first(where: { known[$0]?.lacksKeys(of: stored[$0]) == true }) {
            throw RESTEncodingError(
                path: JSONPath(steps: [.index(lost)]),
                reason:
                    "the item has keys that the schema does not know, and it cannot be told whether it was edited or replaced; remove it in one update and add the new one in another"
            )
        }
        for position in known.indices where known[position] == nil {
            items.insert(stored[position], at: min(position, items.count))
        }
        return .array(items)
    }

    override func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        guard var container = try? decoder.unkeyedContainer() else {
            return try super.gather(from: decoder, nesting: nesting)
        }
        let inner = try nesting.deeper()
        var items: [JSONValue] = []
        while !container.isAtEnd { items.append(try item.gather(from: container.superDecoder(), nesting: inner)) }
        return .array(items)
    }

    @_specialize(where Item == String)
    override func take(from decoder: any Decoder, nesting: Nesting) throws -> [Item] {
        guard var container = try? decoder.unkeyedContainer() else {
            return try super.take(from: decoder, nesting: nesting)
        }
        let (inner, isText) = (try nesting.deeper(), item.inlineType == .string)
        var items: [Item] = []
        while !container.isAtEnd {
            let text = isText ? try container.decode(String.self) as? Item : nil
            items.append(try text ?? item.take(from: container.superDecoder(), nesting: inner))
        }
        return items
    }
}
