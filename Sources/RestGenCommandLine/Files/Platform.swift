#if canImport(Darwin)
    import Darwin
#elseif canImport(Musl)
    import Musl
#else
    import Glibc
#endif

/// Every call that the command line makes to the operating system.
///
/// Foundation's errors leave out the reason or the path, and its atomic write may use a folder that a plugin's
/// sandbox forbids.
enum Platform {
    enum EntryKind {
        case file, folder, other
    }

    static func exit(_ status: Int32) -> Never { _exit(status) }

    static func isTerminal(_ descriptor: Int32) -> Bool { isatty(descriptor) == 1 }

    static func environment(_ name: String) -> String? { getenv(name).map { String(cString: $0) } }

    /// Nil if there is nothing at `path`.
    static func kind(at path: String, followingLinks: Bool) -> EntryKind? {
        var status = stat()
        guard (followingLinks ? stat(path, &status) : lstat(path, &status)) == 0 else { return nil }
        return kind(of: status)
    }

    /// A file's bytes. One that is over `limit` is refused, or cut short if `truncating`.
    static func contents(of path: String, limit: Int, truncating: Bool = false) throws(FileError) -> [UInt8] {
        guard !path.utf8.contains(0) else { throw FileError("a file's name cannot hold a null") }
        let descriptor = try checked(open(path, O_RDONLY))
        defer { close(descriptor) }
        var status = stat()
        try checked(fstat(descriptor, &status))
        guard kind(of: status) != .folder else { throw FileError("it is a folder, not a file") }
        let tooLarge = FileError("it is larger than \(limit >> 20) MiB")
        guard truncating || status.st_size <= limit else { throw tooLarge }

        // A pipe has no size, so the limit is checked while reading too.
        var bytes: [UInt8] = []
        bytes.reserveCapacity(min(Int(status.st_size), limit))
        var chunk = [UInt8](repeating: 0, count: min(limit, 1 << 16))
        while bytes.count <= limit {
            let count = read(descriptor, &chunk, chunk.count)
            if count < 0, errno == EINTR { continue }
            guard try checked(count) > 0 else { return bytes }
            bytes.append(contentsOf: chunk[..<count])
        }
        guard truncating else { throw tooLarge }
        return Array(bytes[..<limit])
    }

    static func send(_ bytes: [UInt8], to descriptor: Int32) throws(FileError) {
        var written = 0
        while written < bytes.count {
            let count = bytes[written...].withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
            if count < 0, errno == EINTR { continue }
            written += try checked(count)
        }
    }

    /// Makes a file that must not exist yet. On failure none is left.
    static func create(_ path: String, with bytes: [UInt8]) throws(FileError) {
        // Past a limit on file size, the write then fails and is cleaned up; the signal would end the process.
        signal(SIGXFSZ, SIG_IGN)
        let descriptor = try checked(open(path, O_WRONLY | O_CREAT | O_EXCL, 0o666))
        defer { close(descriptor) }
        do {
            try send(bytes, to: descriptor)
        } catch {
            unlink(path)
            throw error
        }
    }

    static func move(_ source: String, to destination: String) throws(FileError) {
        try checked(rename(source, destination))
    }

    static func removeFile(_ path: String) throws(FileError) { try checked(unlink(path)) }

    static func removeEmptyFolder(_ path: String) throws(FileError) { try checked(rmdir(path)) }

    static func makeFolder(_ path: String) throws(FileError) {
        // Another run may be making the same folder.
        if mkdir(path, 0o777) != 0, errno != EEXIST { throw lastError }
    }

    /// The names in a folder, sorted, without hidden ones.
    static func names(in path: String) throws(FileError) -> [String] {
        guard let folder = opendir(path) else { throw lastError }
        defer { closedir(folder) }
        let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
        var names: [String] = []
        while let entry = readdir(folder) {
            // An entry can be shorter than its type, so the name is read in place.
            let name = String(cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self))
            if !name.hasPrefix(".") { names.append(name) }
        }
        return names.sorted()
    }

    private static func kind(of status: stat) -> EntryKind {
        switch status.st_mode & S_IFMT {
        case S_IFREG: .file
        case S_IFDIR: .folder
        default: .other
        }
    }

    @discardableResult
    private static func checked<Result: SignedInteger>(_ result: Result) throws(FileError) -> Result {
        guard result >= 0 else { throw lastError }
        return result
    }

    private static var lastError: FileError {
        let text = String(cString: strerror(errno))
        return FileError(text.prefix(1).lowercased() + text.dropFirst())
    }
}
