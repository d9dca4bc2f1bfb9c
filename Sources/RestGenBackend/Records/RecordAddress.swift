/// Where a record is kept.
struct RecordAddress: Hashable {
    let collection: String
    let key: String

    /// As in a store, keys are compared by their bytes. The names of collections are ASCII.
    static func == (left: RecordAddress, right: RecordAddress) -> Bool {
        left.collection == right.collection && left.key.utf8.elementsEqual(right.key.utf8)
    }

    /// Where the record's members that the schema no longer has are kept.
    var aside: RecordAddress { RecordAddress(collection: Transaction.bookkeeping + "/aside/" + collection, key: key) }

    /// Where it is noted that a deleted record had this key.
    var retired: RecordAddress {
        RecordAddress(collection: Transaction.bookkeeping + "/retired/" + collection, key: key)
    }

    /// A collection's name without the values of its placeholders.
    static func stem(of collection: String) -> String {
        collection.utf8.firstIndex(of: UInt8(ascii: "/")).map { String(collection[..<$0]) } ?? collection
    }

    /// The collection of records that a collection of the two kinds above is about; any other stands for itself.
    static func subject(of collection: String) -> String {
        guard collection.hasPrefix(Transaction.bookkeeping + "/") else { return collection }
        return collection.split(separator: "/", maxSplits: 2).dropFirst(2).joined()
    }
}
