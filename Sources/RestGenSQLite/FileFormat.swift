/// What a store's file holds, and how one is recognised.
///
/// It keeps SQLite's rollback journal, so that a store at rest is one file and opening it writes nothing.
enum FileFormat {
    /// "RGen" in ASCII.
    private static let applicationID: Int = 0x5247_656E
    private static let version: Int = 1

    /// `blocks` counts the records in each run of 512 positions. Counts and offsets are sums over it.
    private static let creation: StaticString = """
        PRAGMA application_id = 0x5247656E;
        PRAGMA user_version = 1;
        CREATE TABLE records (
            collection BLOB NOT NULL, key BLOB NOT NULL, position INTEGER NOT NULL, value TEXT NOT NULL);
        CREATE UNIQUE INDEX records_by_key ON records (collection, key);
        CREATE UNIQUE INDEX records_in_order ON records (collection, position);
        CREATE TABLE blocks (
            collection BLOB NOT NULL, start INTEGER NOT NULL, count INTEGER NOT NULL,
            PRIMARY KEY (collection, start)) WITHOUT ROWID;
        CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
            INSERT INTO blocks VALUES (new.collection, new.position & ~511, 1)
                ON CONFLICT (collection, start) DO UPDATE SET count = count + 1;
        END;
        CREATE TRIGGER record_removed AFTER DELETE ON records BEGIN
            UPDATE blocks SET count = count - 1 WHERE collection = old.collection AND start = old.position & ~511;
            DELETE FROM blocks WHERE collection = old.collection AND start = old.position & ~511 AND count = 0;
        END;
        """

    private static let parts: [String] = [
        "records", "records_by_key", "records_in_order", "blocks", "record_added", "record_removed",
    ]

    /// Sets up an empty file, and checks any other.
    static func prepare(_ database: Database) throws {
        // The header is judged first, since a query would make SQLite replay another program's journal.
        let header = try database.leadingBytes(100)
        if !header.isEmpty {
            guard header.starts(with: "SQLite format 3\0".utf8) else {
                throw database.error(.foreignFile, "the file is not an SQLite database")
            }
            guard header.count == 100 else { throw database.error(.damaged, "the file is damaged: it is cut short") }
            let number = { (offset: Int) in Int(header[offset..<offset + 4].reduce(Int32(0)) { $0 << 8 | Int32($1) }) }
            try check(applicationID: number(68), version: number(60), of: database)
        }
        try database.execute("PRAGMA synchronous = EXTRA")
        // What is cleared at log-out must not linger in the file.
        _ = try database.rows("PRAGMA secure_delete = ON") { $0.integer(0) }
        if try database.transaction(writes: false, { try isSetUp(database) }) { return }
        // Another store may have got here first.
        try database.transaction(writes: true) { if try !isSetUp(database) { try database.execute(creation) } }
    }

    private static func isSetUp(_ database: Database) throws -> Bool {
        let names = try database.rows("SELECT name FROM sqlite_master") { $0.text(0) }
        let id = try database.rows("PRAGMA application_id") { $0.integer(0) }.first ?? 0
        if names.isEmpty, id == 0 { return false }
        let version = try database.rows("PRAGMA user_version") { $0.integer(0) }.first ?? 0
        try check(applicationID: id, version: version, of: database)
        if let missing = parts.first(where: { !names.contains($0) }) {
            throw database.error(.damaged, "the file is damaged: it lacks \(missing)")
        }
        if let finding = try database.rows("PRAGMA quick_check(1)", read: { $0.text(0) }).first, finding != "ok" {
            throw database.error(.damaged, "the file is damaged: \(finding.split(separator: "\n").last ?? "")")
        }
        return true
    }

    private static func check(applicationID: Int, version: Int, of database: Database) throws {
        guard applicationID == Self.applicationID else {
            throw database.error(.foreignFile, "the file is an SQLite database, but not a store of restgen's")
        }
        guard version <= Self.version else {
            let reason = "a newer restgen wrote the file: its version is \(version), and this one reads \(Self.version)"
            throw database.error(.newerVersion, reason)
        }
        guard version > 0 else { throw database.error(.damaged, "the file is damaged: its version is \(version)") }
    }
}
