import Foundation
import RestGenRuntime

/// One account's collections in a record store. Its methods block, so the outbox calls them on `queue`.
///
/// `restgen.outbox.HASH` has each entry as `[checksum, JSON text]`. Beside it, `.keys` has the real key and the time of
/// each provisional one, `.head` the format and a mark that each transaction changes, `.damaged` what could not be read,
/// and `.file.TIME.ID` the pieces of one file in base64.
final class OutboxFile: Sendable {
    struct Contents {
        var changes: Ledger.Changes = Ledger.Changes()
        var damaged: [Outbox.DamagedEntry] = []
        var mark: JSONValue?
    }

    private final class LocalLock {
        static let held: Locked<Set<String>> = Locked([])
        let name: String

        init?(_ name: String) {
            guard Self.held.withLock({ $0.insert(name).inserted }) else { return nil }
            self.name = name
        }

        deinit { _ = Self.held.withLock { $0.remove(name) } }
    }

    private static let format: Int = 1
    /// How long an app can go on using a provisional key after the real one has come.
    private static let keyLifetime: TimeInterval = 30 * 86_400

    private let store: any RESTRecordStore
    private let name: String
    private let queue: DispatchQueue = DispatchQueue(label: "restgen.outbox")

    init(store: any RESTRecordStore, account: String) {
        (self.store, name) = (store, "restgen.outbox." + SHA256.digest(of: account).prefix(32))
    }

    func run<Value: Sendable>(_ work: @escaping @Sendable (OutboxFile) throws -> Value) async throws -> Value {
        try await withCheckedThrowingContinuation { continuation in
            queue.async { continuation.resume(with: Result { try work(self) }) }
        }
    }

    /// The store's revision, and all that it holds if that is no longer what was read under `mark`.
    func check(since mark: JSONValue?) throws -> (revision: Int?, contents: Contents?) {
        let revision = try store.revision()
        return (revision, try head() == mark ? nil : try read())
    }

    func read() throws -> Contents {
        var contents = Contents(mark: try head())
        var repairs: [RESTRecordChange] = []
        for (key, value) in try rows(in: name, damaged: &contents.damaged) {
            if let text = value[1]?.string, value[0]?.string == Self.checksum(key + text),
                let write = try? QueuedWrite(json: Data(text.utf8)), write.id == key
            {
                contents.changes.writes[key] = write
            } else {
                repairs += [.put(value, key: key, in: name + ".damaged"), .remove(key: key, in: name)]
            }
        }
        let now = Date().timeIntervalSince1970
        for (key, value) in try rows(in: name + ".keys", damaged: &contents.damaged) {
            contents.changes.keys[key] = value[0]
            if now - (value[1]?.double ?? 0) > Self.keyLifetime {
                repairs.append(.remove(key: key, in: name + ".keys"))
            }
        }
        // A launch that ended between a file and its entry has left the file behind.
        let hasDamage = try !contents.damaged.isEmpty || !repairs.isEmpty || store.count(in: name + ".damaged") > 0
        let used = Set(contents.changes.writes.values.flatMap { $0?.files.values.compactMap { $0.first ?? nil } ?? [] })
        for collection in try hasDamage ? [] : store.collections()
        where collection.hasPrefix(name + ".file.") && !used.contains(collection) {
            if now - (Double(collection.split(separator: ".").dropLast().last ?? "") ?? now) > 86_400 {
                repairs.append(.removeAll(in: collection))
            }
        }
        if !repairs.isEmpty { try store.apply(repairs) }
        let apart = try rows(in: name + ".damaged", damaged: &contents.damaged)
        contents.damaged += apart.map {
            Outbox.DamagedEntry(
                reason: "the entry \($0.key) does not match its checksum, or is not an entry", content: $0.value)
        }
        return contents
    }

    /// Gives the new mark; nil if the store has left that revision. `files` are the collections that no entry needs now.
    func commit(_ changes: Ledger.Changes, removing files: [String], at revision: Int?) throws -> JSONValue? {
        let mark: JSONValue = ["format": .number(JSONNumber(Self.format)), "mark": .string(UUID().uuidString)]
        let now = JSONValue.number(JSONNumber(Int64(Date().timeIntervalSince1970)))
        var all: [RESTRecordChange] = [.put(mark, key: "head", in: name + ".head")] + files.map { .removeAll(in: $0) }
        all += changes.keys.map { .put([$1, now], key: $0, in: name + ".keys") }
        for (id, write) in changes.writes {
            let text = try write.map { String(decoding: try $0.jsonData(), as: UTF8.self) }
            all.append(
                text.map { .put([.string(Self.checksum(id + $0)), .string($0)], key: id, in: name) }
                    ?? .remove(key: id, in: name))
        }
        guard let shared = store as? any SharedRecordStore else {
            try store.apply(all)
            return mark
        }
        return try shared.apply(all, at: revision) ? mark : nil
    }

    func removeDamaged() throws { try store.apply([.removeAll(in: name + ".damaged")]) }

    /// Copies a file into the store, a piece at a time, and gives its collection.
    func keep(_ file: RESTFile) throws -> String {
        let (collection, next) = (
            "\(name).file.\(Int64(Date().timeIntervalSince1970)).\(UUID().uuidString)", try file.pieces()
        )
        var count = 0
        do {
            while let piece = try next() {
                try store.apply([.put(.string(piece.base64EncodedString()), key: "\(count)", in: collection)])
                count += 1
            }
            try store.apply([.put(.number(JSONNumber(count)), key: "count", in: collection)])
        } catch {
            try? store.apply([.removeAll(in: collection)])
            throw error
        }
        return collection
    }

    func file(_ facts: [String?]) throws -> RESTFile {
        let lost = RESTError(.invalidRequest, "a file of the write is damaged")
        guard facts.count == 3, let collection = facts[0], let count = try store.record("count", in: collection)?.int,
            count >= 0
        else { throw lost }
        var indices = (0..<count)[...]
        return try RESTFile(name: facts[1], contentType: facts[2]) {
            guard let index = indices.popFirst() else { return nil }
            guard let piece = try store.record("\(index)", in: collection)?.string.flatMap({ Data(base64Encoded: $0) })
            else { throw lost }
            return piece
        }
    }

    /// The right to send, until it is released; nil if another outbox has it.
    func lock() throws -> AnyObject? {
        if let store = store as? any LockingRecordStore { return try store.lock(named: "outbox-" + name.suffix(8)) }
        return LocalLock(
            type(of: store) is AnyClass
                ? "\(ObjectIdentifier(store as AnyObject)) \(name)" : "\(ObjectIdentifier(self))")
    }

    /// 64-bit FNV-1a. It is there to notice damage, not tampering.
    private static func checksum(_ text: String) -> String {
        var (text, hash, index): (String, UInt64, Int) = (text, 0xCBF2_9CE4_8422_2325, 0)
        text.withUTF8 { bytes in
            while index < bytes.count { (hash, index) = ((hash ^ UInt64(bytes[index])) &* 0x100_0000_01B3, index &+ 1) }
        }
        return String(hash, radix: 16)
    }

    private func head() throws -> JSONValue? {
        let head = try? store.record("head", in: name + ".head")
        guard let format = head?["format"]?.int, format > Self.format else { return head }
        throw OutboxError(
            description: "the outbox has format \(format), which only a later release of restgen can read")
    }

    /// A store may refuse a whole page for one record, so the others are then read one by one.
    private func rows(in collection: String, damaged: inout [Outbox.DamagedEntry]) throws -> [(
        key: String, value: JSONValue
    )] {
        if let all = try? store.records(in: collection, offset: 0, limit: .max) { return all }
        return try (0..<store.count(in: collection)).flatMap { offset in
            do {
                return try store.records(in: collection, offset: offset, limit: 1)
            } catch {
                damaged.append(Outbox.DamagedEntry(reason: "\(error)", content: nil))
                return []
            }
        }
    }
}
