/// The property that keeps a model's undeclared keys.
protocol ExtraKeysAccess: SlotAccess {
    /// Reads one member into the initialised dictionary.
    func readMember(_ key: String, into slot: UnsafeMutableRawPointer, from reader: inout WireReader) throws
}

final class ExtraAccess<Model, Item: RESTValue>: TypedAccess<Model, [String: Item]>, ExtraKeysAccess,
    @unchecked Sendable
{
    private let item: RESTCoder<Item> = Item.restCoder
    private let readsNull: Bool

    init(_ keyPath: KeyPath<Model, [String: Item]>) {
        readsNull = Item.self == JSONValue.self || item.nilValue != nil
        super.init(keyPath, Options(coder: [String: Item].restCoder, fallback: [:]))
    }

    /// The members that differ. One that is gone is null, or an error if its type has none.
    override func change(from old: Model, to new: Model) throws -> Any {
        let (old, new) = (old[keyPath: keyPath], new[keyPath: keyPath])
        var changes = new.filter { old[$0.key] != $0.value }
        for key in old.keys.sorted() where new.index(forKey: key) == nil {
            guard readsNull else {
                throw RESTEncodingError(
                    reason: "a patch cannot remove the key '\(key)' unless the type of 'extra' is optional or 'json'")
            }
            changes.updateValue(try item.decode(JSONValue.null), forKey: key)
        }
        return Exactly(changes)
    }

    func readMember(_ key: String, into slot: UnsafeMutableRawPointer, from reader: inout WireReader) throws {
        let members = slot.assumingMemoryBound(to: [String: Item].self)
        if !readsNull, try reader.json.skipNull() {
            members.pointee.removeValue(forKey: key)
        } else {
            members.pointee.updateValue(try item.read(from: &reader), forKey: key)
        }
    }
}
