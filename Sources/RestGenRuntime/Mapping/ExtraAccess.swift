/// The property that keeps a model's undeclared keys.
protocol ExtraKeysAccess: FieldAccess {
    /// Reads one member into the initialised dictionary.
    func readMember(_ key: String, into field: UnsafeMutableRawPointer, from reader: inout WireReader) throws
    /// The members that differ, as a patch holds them. One that is gone is null, or an error if its type has none.
    func changes(from old: UnsafeRawPointer, to new: UnsafeRawPointer) throws -> Any
}

final class ExtraAccess<Item: RESTValue>: TypedAccess<[String: Item]>, ExtraKeysAccess, @unchecked Sendable {
    private let item: RESTCoder<Item> = Item.restCoder
    private let readsNull: Bool

    init() {
        readsNull = Item.self == JSONValue.self || item.nilValue != nil
        super.init(coder: [String: Item].restCoder, fallback: [:])
    }

    func changes(from old: UnsafeRawPointer, to new: UnsafeRawPointer) throws -> Any {
        let (old, new) = (load(old), load(new))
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

    func readMember(_ key: String, into field: UnsafeMutableRawPointer, from reader: inout WireReader) throws {
        let members = field.assumingMemoryBound(to: [String: Item].self)
        if !readsNull, try reader.json.skipNull() {
            members.pointee.removeValue(forKey: key)
        } else {
            members.pointee.updateValue(try item.read(from: &reader), forKey: key)
        }
    }
}
