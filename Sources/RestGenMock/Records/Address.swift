/// Where a record is kept.
struct Address: Hashable {
    let collection: String
    let key: String

    /// Where the record's members that the schema no longer has are kept.
    var aside: Address { Address(collection: Transaction.bookkeeping + "/aside/" + collection, key: key) }

    /// Where it is noted that a deleted record had this key.
    var retired: Address { Address(collection: Transaction.bookkeeping + "/retired/" + collection, key: key) }

    /// The collection of records that a collection of the two kinds above is about; any other stands for itself.
    static func subject(of collection: String) -> String {
        guard collection.hasPrefix(Transaction.bookkeeping + "/") else { return collection }
        return collection.split(separator: "/", maxSplits: 2).dropFirst(2).joined()
    }
}
