import Foundation

/// Gathers a body in memory, and moves it to a temporary file once it is large.
struct Spool {
    /// The most bytes of a file that are held in memory.
    static let memoryLimit: Int = 4 << 20

    private(set) var count: Int64 = 0
    private var held: Data = Data()
    private var disk: (file: TemporaryFile, handle: FileHandle)?

    /// A replayable body with the same content.
    static func gather(_ body: RESTBody, upTo limit: Int64 = .max) async throws -> RESTBody {
        guard !body.isReplayable else { return body }
        var spool = Spool()
        for try await piece in body {
            try spool.append(piece)
            guard spool.count <= limit else { throw RESTError.fileTooLarge(limit) }
        }
        return spool.body
    }

    var body: RESTBody { disk.map { RESTBody($0.file, count: count) } ?? RESTBody(held) }

    mutating func append(_ piece: Data) throws {
        count += Int64(piece.count)
        guard count > Self.memoryLimit else { return held.append(piece) }
        do {
            if disk == nil {
                let file = try TemporaryFile(holding: held)
                (disk, held) = ((file, try FileHandle(forWritingTo: file.url)), Data())
                try disk?.handle.seekToEnd()
            }
            try disk?.handle.write(contentsOf: piece)
        } catch {
            throw RESTError(writing: "a temporary file", error)
        }
    }
}

/// A file that only this user can reach, and that is removed with the last reference to it.
final class TemporaryFile: Sendable {
    private let folder: URL = FileManager.default.temporaryDirectory.appending(path: "restgen-" + UUID().uuidString)

    /// Whether some `Data` may still be reading from it.
    let wasMapped: Locked<Bool> = Locked(false)

    var url: URL { folder.appending(path: "content") }

    init(holding data: Data) throws {
        try FileManager.default.createDirectory(
            at: folder, withIntermediateDirectories: false, attributes: [.posixPermissions: 0o700])
        try data.write(to: url)
    }

    deinit { try? FileManager.default.removeItem(at: folder) }
}

extension RESTError {
    init(writing place: String, _ error: any Error) {
        let errors = sequence(first: error as NSError) { $0.userInfo[NSUnderlyingErrorKey] as? NSError }
        let code = errors.first { $0.domain == NSPOSIXErrorDomain }.map { Int32($0.code) }
        let isFull = code == ENOSPC || code == EDQUOT || (error as? CocoaError)?.code == .fileWriteOutOfSpace
        let reason = isFull ? "the disk is full" : code.map { String(cString: strerror($0)) }
        self.init(.storage, "\(place) cannot be written: \(reason ?? error.localizedDescription)", cause: error)
    }
}
