import Foundation

/// Makes a stream's value out of the text of one item.
struct ItemDecoder<Item: RESTValue> {
    /// The names of events that only keep a connection alive.
    private static var heartbeats: [String] { ["ping", "heartbeat", "keepalive", "keep-alive", "keep_alive"] }

    private let coder: RESTCoder<Item>
    private let path: JSONPath?

    init(_ endpoint: RESTEndpoint) {
        (coder, path) = (endpoint.anyRecipe.map(Item.restCoder.applying) ?? Item.restCoder, endpoint.replyPath)
    }

    /// The values of the first items, as far as they are plain JSON for `Item`.
    func decodePlain(_ items: ArraySlice<ItemParser.Item>, in text: UnsafeRawBufferPointer) -> [Item] {
        guard Item.self != String.self, !(Item.self is any RESTUnion.Type) || items.first?.name == nil else {
            return []
        }
        let name = items.first?.name
        guard !Self.heartbeats.contains(name ?? "") else { return [] }
        return coder.decodeFaultless(items.prefix(256).prefix { $0.name == name }, in: text, at: path)
    }

    /// Nil for an event that holds no item.
    func decode(_ text: UnsafeRawBufferPointer, name: String?, isEvent: Bool) throws -> Item? {
        if isEvent, Item.self == String.self, path == nil { return String(decoding: text, as: UTF8.self) as? Item }
        if let name, let variant = coder.variant(named: name) {
            return try read(text.isEmpty ? nil : text, by: variant)
        }
        guard isEvent else { return try coder.decode(bytes: text, at: path) }
        guard !text.isEmpty else { return nil }
        guard let name, Self.heartbeats.contains(name) else { return try read(text, by: coder) }
        // An empty object would pass for any model whose fields are all optional.
        let item = text.elementsEqual("{}".utf8) ? nil : try? read(text, by: coder)
        return (item as? any RESTUnion)?.restVariant.index == -1 ? nil : item
    }

    /// An event's data is text, so a word or a date needs no quotes there. Nil stands for an event with no data.
    private func read(_ text: UnsafeRawBufferPointer?, by coder: RESTCoder<Item>) throws -> Item {
        guard let text else { return try coder.reading(.object([:])) ?? coder.decode(JSONValue.string("")) }
        do {
            return try coder.decode(bytes: text, at: path)
        } catch  where path == nil && ![0x22, 0x5B, 0x7B].contains(text.first) {
            guard let item = coder.reading(.string(String(decoding: text, as: UTF8.self))) else { throw error }
            return item
        }
    }
}
