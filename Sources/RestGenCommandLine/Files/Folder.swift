/// A folder, which need not exist yet, whose files change all together or not at all.
package struct Folder {
    /// Empty for the working directory, so that paths in messages read as the user typed them.
    package let path: String

    package init(_ path: String) {
        self.path = path
    }

    /// The folder and the name of the file at `path`.
    package static func splitting(_ path: String) -> (folder: Folder, name: String) {
        let start = path.utf8.lastIndex(of: UInt8(ascii: "/")).map(path.utf8.index(after:)) ?? path.startIndex
        let scalars = path.unicodeScalars
        return (Folder(String(scalars[..<start])), String(scalars[start...]))
    }

    package func path(of name: String) -> String {
        path.isEmpty || path.hasSuffix("/") ? path + name : "\(path)/\(name)"
    }

    var exists: Bool { Platform.kind(at: systemPath, followingLinks: true) != nil }

    func names() throws(FileError) -> [String] {
        try FileError.wrapping("read the folder", systemPath) { try Platform.names(in: systemPath) }
    }

    /// Adds files, or none of them if any name is taken.
    package func add(_ files: [(name: String, text: String)]) throws(FileError) {
        let changes = files.map { FileChange(path: path(of: $0.name), old: nil, new: Array($0.text.utf8)) }
        let taken = changes.filter { Platform.kind(at: $0.path, followingLinks: false) != nil }.map { "'\($0.path)'" }
        guard taken.isEmpty else {
            let verb = taken.count == 1 ? "exists" : "exist"
            throw FileError("\(taken.joined(separator: ", ")) already \(verb); nothing was written")
        }
        try apply(changes)
    }

    /// Leaves a file that already holds `text` untouched, and refuses one that differs unless `replacing`.
    package func write(_ text: String, toFile name: String, replacing: Bool) throws(FileError) {
        let (path, new) = (path(of: name), Array(text.utf8))
        if let kind = Platform.kind(at: path, followingLinks: false) {
            guard kind == .file else { throw FileError("cannot write '\(path)': it is a folder, link or device") }
            let old = try InputFile.bytes(at: path, limit: new.count + 1, truncating: true)
            guard old != new else { return }
            guard replacing else {
                throw FileError("'\(path)' already exists with other content; pass --force to replace it")
            }
        }
        // One move either happens or does not, so there is nothing old to put back.
        try apply([FileChange(path: path, old: nil, new: new)])
    }

    /// Writes every new text to a temporary file in this folder, and only then moves them into place.
    func apply(_ changes: [FileChange]) throws(FileError) {
        guard !changes.isEmpty else { return }
        // Removals go first: where letter case is ignored, a stale name and a new one can be the same file.
        let changes = changes.filter { $0.new == nil } + changes.filter { $0.new != nil }
        var madeFolders: [String] = []
        var staged: [String?] = []
        var done: [FileChange] = []
        do throws(FileError) {
            try make(recordingIn: &madeFolders)
            for change in changes { staged.append(try stage(change.new, for: change.path)) }
            for (change, temporary) in zip(changes, staged) {
                try commit(temporary, to: change.path)
                done.append(change)
            }
        } catch {
            for case let temporary? in staged.dropFirst(done.count) { try? Platform.removeFile(temporary) }
            for change in done.reversed() { try? commit(stage(change.old, for: change.path), to: change.path) }
            for folder in madeFolders.reversed() { try? Platform.removeEmptyFolder(folder) }
            throw error
        }
    }

    private var systemPath: String { path.isEmpty ? "." : path }

    private func make(recordingIn made: inout [String]) throws(FileError) {
        var ancestor = Folder(path.hasPrefix("/") ? "/" : "")
        for name in path.unicodeScalars.split(separator: "/") {
            ancestor = Folder(ancestor.path(of: String(name)))
            guard !ancestor.exists else { continue }
            try FileError.wrapping("create the folder", ancestor.path) { try Platform.makeFolder(ancestor.path) }
            made.append(ancestor.path)
        }
    }

    private func stage(_ bytes: [UInt8]?, for destination: String) throws(FileError) -> String? {
        guard let bytes else { return nil }
        let temporary = path(of: ".restgen-\(String(UInt64.random(in: .min ... .max), radix: 36)).tmp")
        try FileError.wrapping("write", destination) { try Platform.create(temporary, with: bytes) }
        return temporary
    }

    private func commit(_ temporary: String?, to destination: String) throws(FileError) {
        try FileError.wrapping(temporary == nil ? "remove" : "write", destination) {
            guard let temporary else { return try Platform.removeFile(destination) }
            try Platform.move(temporary, to: destination)
        }
    }
}
