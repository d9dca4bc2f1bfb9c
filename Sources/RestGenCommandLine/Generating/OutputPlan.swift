import RestGenEmit

/// What must change in a folder for it to hold one schema's output. Making a plan changes nothing.
struct OutputPlan {
    private typealias Owner = (schemaFileName: String, apiName: String)

    private static let fileKinds: [String] = ["Models", "Routes", "Recipes", "Fixtures"]

    private(set) var changes: [FileChange] = []
    private(set) var warnings: [String] = []
    /// If there are any, the changes must not be made.
    private(set) var refusals: [String] = []
    private let folder: Folder
    private let files: [GeneratedFile]
    private let owner: Owner?
    /// Those whose files are being taken over, and whose further files would declare the same types again.
    private var displaced: [Owner] = []

    init(files: [GeneratedFile], folder: Folder) throws(FileError) {
        self.folder = folder
        self.files = files
        self.owner = files.first.flatMap { GeneratedHeader.owner(of: $0.text) }
        let existing = folder.exists ? try folder.names() : []
        for name in existing {
            if let file = files.first(where: { $0.name == name }) { try planReplacing(with: file) }
        }
        for name in existing where !files.contains(where: { $0.name == name }) { try planForOther(named: name) }
        for file in files where !existing.contains(file.name) {
            changes.append(FileChange(path: folder.path(of: file.name), old: nil, new: Array(file.text.utf8)))
        }
    }

    private mutating func planReplacing(with file: GeneratedFile) throws(FileError) {
        let path = folder.path(of: file.name)
        guard let earlier = try Self.owner(ofFileAt: path) else {
            return refusals.append("'\(path)' was not written by restgen; move it, or choose another output folder")
        }
        let (old, new) = (try Self.contents(of: path), Array(file.text.utf8))
        guard old != new else { return }
        if earlier.schemaFileName != owner?.schemaFileName {
            displaced.append(earlier)
            warnings.append(
                "'\(path)' came from '\(earlier.schemaFileName)'; if that schema is still in use, "
                    + "give one of the two another api.name")
        }
        changes.append(FileChange(path: path, old: old, new: new))
    }

    private mutating func planForOther(named name: String) throws(FileError) {
        let path = folder.path(of: name)
        // A file that cannot be read cannot be shown to be ours, and a copy under another kind of name is the user's.
        if Self.isOutputName(name), let earlier = try? Self.owner(ofFileAt: path),
            case let isDisplaced = displaced.contains(where: { $0 == earlier }),
            isDisplaced || earlier.schemaFileName == owner?.schemaFileName
        {
            let old = try Self.contents(of: path)
            if isDisplaced || earlier.apiName == owner?.apiName || wasRenamed(from: earlier) {
                return changes.append(FileChange(path: path, old: old, new: nil))
            }
            warnings.append(
                "'\(path)' belongs to the API '\(earlier.apiName)' of a schema that is also named "
                    + "'\(earlier.schemaFileName)'; delete it if that API is gone")
        }
        if let twin = files.first(where: { $0.name.lowercased() == name.lowercased() }) {
            refusals.append(
                "'\(path)' and '\(twin.name)' differ only in letter case, so they are one file on macOS; "
                    + "set another api.name, or choose another output folder")
        }
    }

    /// Whether an API from a schema of the same file name is this one under its old name, and not a neighbour from
    /// another folder. Neighbours cannot declare the same type, since they would not compile side by side.
    private func wasRenamed(from earlier: Owner) -> Bool {
        let current = Set(files.flatMap { Self.typeNames(in: Array($0.text.utf8)) })
        return ((try? folder.names()) ?? []).filter(Self.isOutputName).map(folder.path(of:)).contains { path in
            guard let owner = try? Self.owner(ofFileAt: path), owner == earlier else { return false }
            return !current.isDisjoint(with: Self.typeNames(in: (try? Self.contents(of: path)) ?? []))
        }
    }

    /// The structs and enums that are declared at the top level, where lines are not indented.
    private static func typeNames(in source: [UInt8]) -> [Substring] {
        source.split(separator: UInt8(ascii: "\n")).compactMap { line in
            guard let first = line.first, first > UInt8(ascii: "/") else { return nil }
            let words = String(decoding: line, as: UTF8.self).split { $0 == " " || $0 == ":" }
            return words.drop { $0 != "struct" && $0 != "enum" }.dropFirst().first
        }
    }

    private static func isOutputName(_ name: String) -> Bool {
        guard name.hasSuffix(".swift") else { return false }
        var stem = name.dropLast(".swift".count)
        while stem.last?.isWholeNumber == true { stem.removeLast() }
        return fileKinds.contains(where: stem.hasSuffix)
    }

    private static func owner(ofFileAt path: String) throws(FileError) -> Owner? {
        guard Platform.kind(at: path, followingLinks: false) == .file else { return nil }
        let start = try InputFile.bytes(at: path, limit: 4096, truncating: true)
        return GeneratedHeader.owner(of: String(decoding: start, as: UTF8.self))
    }

    private static func contents(of path: String) throws(FileError) -> [UInt8] {
        try InputFile.bytes(at: path, limit: 1 << 30)
    }
}
