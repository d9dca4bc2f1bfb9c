import Foundation
import RestGenCSQLite
import Testing

/// A temporary folder that lasts as long as this does.
final class ScratchFolder: Sendable {
    let url: URL

    init(name: String = UUID().uuidString) throws {
        url = FileManager.default.temporaryDirectory.appendingPathComponent("restgen-store-\(name)")
        try FileManager.default.createDirectory(at: url, withIntermediateDirectories: false)
    }

    deinit { try? FileManager.default.removeItem(at: url) }

    var file: URL { url.appendingPathComponent("é 100%?.sqlite") }

    /// Every file's bytes, by name.
    func contents() throws -> [String: Data] {
        try FileManager.default.contentsOfDirectory(atPath: url.path).reduce(into: [:]) {
            $0[$1] = try Data(contentsOf: url.appendingPathComponent($1))
        }
    }

    /// Works on the file as another program would.
    func execute(_ sql: String) throws {
        var handle: OpaquePointer?
        defer { sqlite3_close(handle) }
        try #require(sqlite3_open(file.path, &handle) == SQLITE_OK)
        try #require(sqlite3_exec(handle, sql, nil, nil, nil) == SQLITE_OK)
    }
}
