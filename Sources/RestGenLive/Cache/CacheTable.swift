import Foundation
import RestGenRuntime

/// A cache's two collections in a record store. Its methods block.
///
/// An entry is named by the salted hash of its account's partition and its key, and is `[checksum, JSON text]`. The index
/// has a row of the same name for each, and a header with the format, the app's version, the salt, and the partition for
/// the salted hash of each account's name. Format 1 had no accounts: its entries are those of the empty partition.
struct CacheTable {
    struct Write {
        /// The names that the account goes by.
        let account: [String]
        let key: String
        let value: JSONValue?
        let order: Int
        var group: String?
    }

    static let entries: String = "restgen.cache.entries"
    static let index: String = "restgen.cache.index"
    private static let header: String = "header"
    private static let format: JSONValue = 2
    /// Past this many names the oldest are forgotten, and their entries age out.
    private static let nameLimit: Int = 256
    /// About what an entry's two names, its checksum and its row take.
    private static let overhead: Int = 240

    private let store: any RESTRecordStore
    private let maximumBytes: Int
    private let maximumAge: Duration
    private let version: JSONValue
    private let now: @Sendable () -> Date

    private var isOpen: Bool = false
    private var salt: String = UUID().uuidString
    private var index: CacheIndex = CacheIndex()
    /// Names whose rows the store has yet to be told of. One without a row is to be removed.
    private var changed: Set<String> = []
    private var needsWipe: Bool = false
    private var partitions: JSONObject = [:]
    private var hasNewNames: Bool = false
    /// Whether the entries are of format 1, and no account has asked for them yet.
    private var isUnclaimed: Bool = false
    private var lastAccount: (names: [String], partition: String)?

    init(
        store: any RESTRecordStore, maximumBytes: Int, maximumAge: Duration, version: String,
        now: @escaping @Sendable () -> Date = { Date() }
    ) {
        self.store = store
        self.maximumBytes = min(max(0, maximumBytes), Int(Int32.max))
        self.maximumAge = maximumAge
        self.version = .string(SHA256.digest(of: version))
        self.now = now
    }

    var needsCommit: Bool { needsWipe || hasNewNames || !changed.isEmpty }

    mutating func read(_ key: String, of account: [String]) -> JSONValue? {
        open()
        guard isUnclaimed || !partitions.isEmpty else { return nil }
        return read(SHA256.digest(of: salt + partition(of: account) + key))
    }

    mutating func readAll(in group: String, of account: [String]) -> [JSONValue] {
        open()
        guard !partitions.isEmpty else { return [] }
        let tag = tag(of: group, account)
        return index.rows.filter { $0.value.group == tag }.keys.compactMap { read($0) }
    }

    private mutating func tag(of group: String, _ account: [String]) -> String {
        String(SHA256.digest(of: salt + partition(of: account) + group).prefix(16))
    }

    private mutating func read(_ name: String) -> JSONValue? {
        guard let row = index.rows[name] else { return nil }
        changed.insert(name)
        guard isFresh(row), let entry = try? store.record(name, in: Self.entries), let text = entry[1]?.string,
            entry[0]?.string == SHA256.digest(of: name + text), let value = try? JSONValue(json: Data(text.utf8))
        else {
            index.remove(name)
            return nil
        }
        index.touch(name)
        return value
    }

    /// Stores the writes, and whatever else has changed, in one transaction.
    mutating func commit(_ writes: [Write]) {
        open()
        var entries: [String: JSONValue] = [:]
        let time = Int(exactly: now().timeIntervalSince1970.rounded(.down)) ?? 0
        for write in writes {
            let name = SHA256.digest(of: salt + partition(of: write.account) + write.key)
            if index.rows[name] != nil { changed.insert(name) }
            index.remove(name)
            guard let text = write.value?.description else { continue }
            let bytes = JSONValue.string(text).description.utf8.count + Self.overhead
            guard bytes <= maximumBytes else { continue }
            entries[name] = [.string(SHA256.digest(of: name + text)), .string(text)]
            let group = write.group.map { tag(of: $0, write.account) }
            index.add(CacheIndex.Row(bytes: bytes, written: time, group: group), as: name)
            changed.insert(name)
        }
        changed.formUnion(index.evict(toFit: maximumBytes))
        guard needsCommit else { return }
        do {
            try store.apply(changes(putting: entries))
            (changed, needsWipe, hasNewNames) = ([], false, false)
        } catch {
            // What the store still has under these names is outdated. The next commit removes it.
            for name in entries.keys { index.remove(name) }
        }
    }

    /// If the store fails, every read is a miss all the same, and the next commit tries again.
    mutating func clear() throws {
        (isOpen, needsWipe, salt, index, changed) = (true, true, UUID().uuidString, CacheIndex(), [])
        (partitions, hasNewNames, isUnclaimed, lastAccount) = ([:], false, false, nil)
        try store.apply(changes(putting: [:]))
        needsWipe = false
    }

    /// All of an account's names lead to one partition, so that it is found again after a refresh of its token.
    private mutating func partition(of account: [String]) -> String {
        if let lastAccount, lastAccount.names == account { return lastAccount.partition }
        let names = account.map { SHA256.digest(of: salt + "account " + $0) }
        let partition =
            names.lazy.compactMap { [partitions] in partitions[$0]?.string }.first
            ?? (isUnclaimed ? "" : UUID().uuidString)
        for name in names where partitions[name] == nil { (partitions[name], hasNewNames) = (.string(partition), true) }
        while partitions.count > Self.nameLimit { partitions[partitions.keys[0]] = nil }
        (isUnclaimed, lastAccount) = (false, (account, partition))
        return partition
    }

    private func changes(putting entries: [String: JSONValue]) -> [RESTRecordChange] {
        var changes: [RESTRecordChange] = needsWipe ? [.removeAll(in: Self.entries), .removeAll(in: Self.index)] : []
        for name in changed {
            if let row = index.rows[name] {
                changes.append(.put(row.json, key: name, in: Self.index))
                if let entry = entries[name] { changes.append(.put(entry, key: name, in: Self.entries)) }
            } else {
                changes += [.remove(key: name, in: Self.index), .remove(key: name, in: Self.entries)]
            }
        }
        if !entries.isEmpty || hasNewNames {
            let header: JSONValue = [
                "format": Self.format, "version": version, "salt": .string(salt), "accounts": .object(partitions),
            ]
            changes.append(.put(header, key: Self.header, in: Self.index))
        }
        return changes
    }

    private mutating func open() {
        guard !isOpen else { return }
        isOpen = true
        guard let rows = try? store.records(in: Self.index, offset: 0, limit: .max),
            let header = rows.first(where: { $0.key == Self.header })?.value,
            [1, Self.format].contains(header["format"]),
            header["version"] == version, let salt = header["salt"]?.string,
            // An entry without a row would never be evicted.
            let count = try? store.count(in: Self.entries), count < rows.count
        else {
            needsWipe = true
            return
        }
        self.salt = salt
        (partitions, isUnclaimed) = (header["accounts"]?.object ?? [:], header["format"] == 1)
        for (name, json) in rows where name != Self.header {
            if index.restore(json, as: name), let row = index.rows[name], isFresh(row) { continue }
            index.remove(name)
            changed.insert(name)
        }
        changed.formUnion(index.evict(toFit: maximumBytes))
    }

    /// An entry from the far future was written under a wrong clock, and would otherwise never expire.
    private func isFresh(_ row: CacheIndex.Row) -> Bool {
        abs(now().timeIntervalSince1970 - Double(row.written)) <= maximumAge / .seconds(1)
    }
}
