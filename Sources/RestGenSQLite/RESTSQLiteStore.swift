import Foundation
@_exported import RestGenStore

/// Keeps records in an SQLite file, which several stores and processes may share. It throws ``RESTSQLiteError``.
public final class RESTSQLiteStore: RESTRecordStore, LockingRecordStore, @unchecked Sendable {
    private let lock: NSLock = NSLock()
    /// Used only under the lock.
    private let database: Database

    /// Opens a file, or makes it in a folder that exists. A foreign, damaged or newer one is refused and not changed.
    public init(path: String) throws {
        guard !path.isEmpty, !path.utf8.contains(0) else {
            throw RESTSQLiteError(kind: .other, path: path.debugDescription, reason: "this is not a file's path")
        }
        // SQLite gives names such as ":memory:" and "file:x" a meaning, unless they start with a folder.
        database = try Database(path: path.utf8.first == UInt8(ascii: "/") ? path : "./" + path)
        try FileFormat.prepare(database)
    }

    /// The same for a file URL.
    public convenience init(url: URL) throws {
        guard url.isFileURL else {
            throw RESTSQLiteError(kind: .other, path: url.absoluteString, reason: "this is not a file URL")
        }
        try self.init(path: url.path(percentEncoded: false))
    }

    public func record(_ key: String, in collection: String) throws -> JSONValue? {
        try lock.withLock {
            try database.rows(
                "SELECT key, value FROM records WHERE collection = ? AND key = ?", [.bytes(collection), .bytes(key)]
            ) { try Self.record(in: $0, of: collection, database).value }.first
        }
    }

    /// A negative offset or limit counts as zero.
    public func records(in collection: String, offset: Int, limit: Int) throws -> [(key: String, value: JSONValue)] {
        try lock.withLock {
            try database.transaction(writes: false) {
                var (start, skip) = (0, max(0, offset))
                if skip > 0 {
                    let blocks = try database.rows(
                        "SELECT start, count FROM blocks WHERE collection = ? ORDER BY start", [.bytes(collection)]
                    ) { (start: $0.integer(0), count: max(0, $0.integer(1))) }
                    for block in blocks {
                        start = block.start
                        guard block.count <= skip, block.start != blocks.last?.start else { break }
                        skip -= block.count
                    }
                }
                return try database.rows(
                    "SELECT key, value FROM records WHERE collection = ? AND position >= ? ORDER BY position LIMIT ?, ?",
                    [.bytes(collection), .integer(start), .integer(skip), .integer(max(0, limit))]
                ) { try Self.record(in: $0, of: collection, database) }
            }
        }
    }

    public func count(in collection: String) throws -> Int {
        try lock.withLock {
            try database.rows("SELECT sum(count) FROM blocks WHERE collection = ?", [.bytes(collection)]) {
                $0.integer(0)
            }
        }.first ?? 0
    }

    public func collections() throws -> [String] {
        try lock.withLock { try database.rows("SELECT DISTINCT collection FROM blocks ORDER BY 1") { $0.text(0) } }
    }

    public func revision() throws -> Int? { try lock.withLock { try database.revision() } }

    public func apply(_ changes: [RESTRecordChange]) throws { _ = try apply(changes, at: nil) }

    package func apply(_ changes: [RESTRecordChange], at revision: Int?) throws -> Bool {
        try changes.isEmpty
            || lock.withLock {
                try database.transaction(writes: true) {
                    guard try revision == nil || revision == database.revision() else { return false }
                    for change in changes { try Self.apply(change, to: database) }
                    return true
                }
            }
    }

    package func lock(named name: String) throws -> AnyObject? {
        let path = URL(fileURLWithPath: database.path).resolvingSymlinksInPath().path + "-" + name
        let descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else {
            throw database.error(.other, "its lock cannot be made: \(String(cString: strerror(errno)))")
        }
        let handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
        return flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? handle : nil
    }

    private static func apply(_ change: RESTRecordChange, to database: Database) throws {
        switch change {
        case .put(let value, let key, let collection):
            var text = value.description
            do {
                // A value nested more deeply than the reader allows could be written, but never read.
                try text.withUTF8 {
                    var reader = JSONReader(UnsafeRawBufferPointer($0))
                    try reader.skipValue()
                }
            } catch {
                throw database.error(.other, "\(name(key, in: collection)) cannot be stored: \(error)")
            }
            try database.run(
                """
                INSERT INTO records (collection, key, position, value)
                VALUES (?1, ?2, coalesce((SELECT max(position) FROM records WHERE collection = ?1) + 1, 0), ?3)
                ON CONFLICT (collection, key) DO UPDATE SET value = excluded.value
                """, .bytes(collection), .bytes(key), .text(text))
        case .remove(let key, let collection):
            try database.run("DELETE FROM records WHERE collection = ? AND key = ?", .bytes(collection), .bytes(key))
        case .removeAll(let collection):
            try database.run("DELETE FROM records WHERE collection = ?", .bytes(collection))
        }
    }

    private static func record(
        in row: Database.Row, of collection: String, _ database: Database
    ) throws -> (key: String, value: JSONValue) {
        do {
            return (row.text(0), try JSONValue(parsing: row.bytes(1)))
        } catch {
            throw database.error(.damaged, "\(name(row.text(0), in: collection)) is damaged: \(error)")
        }
    }

    private static func name(_ key: String, in collection: String) -> String {
        "the record \(key.debugDescription) of \(collection.debugDescription)"
    }
}
