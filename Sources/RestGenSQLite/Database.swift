import Foundation
import RestGenCSQLite

/// One SQLite connection, for one thread at a time. Its SQL is static, so a user's text can only be a parameter.
final class Database {
    enum Parameter {
        case integer(Int)
        /// Bound as a BLOB, which SQLite compares by its bytes and in which NUL is a byte like any other.
        case bytes(String)
        case text(String)
    }

    /// Valid until the next row is read.
    struct Row {
        fileprivate let statement: OpaquePointer?

        func integer(_ column: Int32) -> Int { Int(clamping: sqlite3_column_int64(statement, column)) }
        func text(_ column: Int32) -> String { String(decoding: bytes(column), as: UTF8.self) }

        func bytes(_ column: Int32) -> UnsafeRawBufferPointer {
            guard let start = sqlite3_column_blob(statement, column) else { return .init(start: nil, count: 0) }
            return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column)))
        }
    }

    let path: String
    private var handle: OpaquePointer?
    /// By the address of their SQL.
    private var statements: [UnsafePointer<UInt8>: OpaquePointer] = [:]
    private var changeCount: Int = 0
    private var dataVersion: Int?

    /// Makes an empty file if there is none, and changes nothing in one that exists.
    init(path: String) throws {
        self.path = path
        let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX
        guard sqlite3_open_v2(path, &handle, flags, nil) == SQLITE_OK else {
            let cause = sqlite3_system_errno(handle)
            guard cause != 0 else { throw lastError }
            throw error(.other, "cannot open the file: " + String(cString: strerror(cause)))
        }
        sqlite3_busy_timeout(handle, 10_000)
    }

    deinit {
        for statement in statements.values { sqlite3_finalize(statement) }
        sqlite3_close(handle)
    }

    /// Up to `count` bytes from the file's start, read without any recovery of a journal.
    ///
    /// This uses SQLite's descriptor: closing one of our own would release the locks of every store in this process.
    func leadingBytes(_ count: Int) throws -> [UInt8] {
        var file: UnsafeMutablePointer<sqlite3_file>?
        var size: sqlite3_int64 = 0
        guard sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, &file) == SQLITE_OK,
            let methods = file?.pointee.pMethods?.pointee, methods.xFileSize?(file, &size) == SQLITE_OK
        else { throw error(.other, "cannot read the file") }
        // SQLite reports a file of one byte as empty, so that byte is asked for anyway.
        var bytes = [UInt8](repeating: 0, count: min(count, max(1, Int(clamping: size))))
        if methods.xRead?(file, &bytes, Int32(bytes.count), 0) == SQLITE_OK { return bytes }
        guard size == 0 else { throw error(.other, "cannot read the file") }
        return []
    }

    /// Runs statements that have no parameters.
    func execute(_ script: StaticString) throws {
        guard sqlite3_exec(handle, script.description, nil, nil, nil) == SQLITE_OK else { throw lastError }
    }

    func run(_ sql: StaticString, _ parameters: Parameter...) throws {
        _ = try rows(sql, parameters) { _ in () }
    }

    func rows<Value>(_ sql: StaticString, _ parameters: [Parameter] = [], read: (Row) throws -> Value) throws -> [Value]
    {
        var statement = statements[sql.utf8Start]
        if statement == nil {
            guard sqlite3_prepare_v2(handle, sql.description, -1, &statement, nil) == SQLITE_OK else { throw lastError }
            statements[sql.utf8Start] = statement
        }
        defer {
            sqlite3_reset(statement)
            sqlite3_clear_bindings(statement)
        }
        for (index, parameter) in zip(Int32(1)..., parameters) {
            guard bind(parameter, at: index, to: statement) == SQLITE_OK else { throw lastError }
        }
        var values: [Value] = []
        while true {
            switch sqlite3_step(statement) {
            case SQLITE_ROW: values.append(try read(Row(statement: statement)))
            case SQLITE_DONE: return values
            default: throw lastError
            }
        }
    }

    /// A writer takes its lock first, since SQLite cannot wait for one in the middle of a transaction.
    func transaction<Value>(writes: Bool, _ body: () throws -> Value) throws -> Value {
        try run(writes ? "BEGIN IMMEDIATE" : "BEGIN")
        do {
            let value = try body()
            try run("COMMIT")
            if writes { changeCount += 1 }
            return value
        } catch {
            if sqlite3_get_autocommit(handle) == 0 { try? run("ROLLBACK") }
            throw error
        }
    }

    /// Counts this connection's writes, and each time that another's are noticed.
    func revision() throws -> Int {
        let version = try rows("PRAGMA data_version") { $0.integer(0) }.first
        if version != dataVersion { (dataVersion, changeCount) = (version, changeCount + 1) }
        return changeCount
    }

    func error(_ kind: RESTSQLiteError.Kind, _ reason: String) -> RESTSQLiteError {
        RESTSQLiteError(kind: kind, path: path, reason: reason)
    }

    private func bind(_ parameter: Parameter, at index: Int32, to statement: OpaquePointer?) -> Int32 {
        // SQLITE_TRANSIENT, a macro that Swift does not import.
        let copy = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        switch parameter {
        case .integer(let number):
            return sqlite3_bind_int64(statement, index, Int64(number))
        case .bytes(let text):
            return text.withCString { sqlite3_bind_blob64(statement, index, $0, UInt64(text.utf8.count), copy) }
        case .text(let text):
            return sqlite3_bind_text64(statement, index, text, UInt64(text.utf8.count), copy, UInt8(SQLITE_UTF8))
        }
    }

    private var lastError: RESTSQLiteError {
        let message = String(cString: sqlite3_errmsg(handle))
        return switch sqlite3_errcode(handle) {
        case SQLITE_CORRUPT, SQLITE_NOTADB: error(.damaged, "the file is damaged: \(message)")
        case SQLITE_BUSY: error(.busy, "another store or program keeps the file locked")
        default: error(.other, message)
        }
    }
}
