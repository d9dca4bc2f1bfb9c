/// The property that keeps a model's undeclared keys.
protocol ExtraKeysAccess: FieldAccess {
    /// Reads one member into the initialised dictionary.
    func readMember(_ key: String, into field: UnsafeMutableRawPointer, from reader: inout WireReader) throws
}

final class ExtraAccess<Item: RESTValue>: TypedAccess<[String: Item]>, ExtraKeysAccess, @unchecked Sendable {
    private let item: RESTCoder<Item> = Item.restCoder
    private let readsNull: Bool

    init() {
        readsNull = Item.self == JSONValue.self || item.nilValue != nil
        super.init(coder: [String: Item].restCoder, fallback: [:])
    }

    func readMember(_ key: String, into field: UnsafeMutableRawPointer, from reader: inout WireReader) throws {
        let members = field.assumingMemoryBound(to: [String: Item].self)
        if !readsNull, try reader.json.skipNull() {
            members.pointee.removeValue(forKey: key)
        } else {
            members.pointee.updateValue(try item.read(from: &reader), forKey: key)
        }
    }
}
