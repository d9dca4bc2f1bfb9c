import Foundation

/// Where the tests find files.
public enum Project {
    /// The checkout.
    public static let root: URL = URL(fileURLWithPath: #filePath).resolvingSymlinksInPath()
        .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent()

    /// The folder of public files that `RESTGEN_CORPUS` names. Tests that need it are skipped without it.
    public static let corpus: URL? = ProcessInfo.processInfo.environment["RESTGEN_CORPUS"]
        .flatMap { $0.isEmpty ? nil : URL(fileURLWithPath: $0) }

    /// The entries of a folder, sorted by name. None if there is no such folder.
    public static func entries(of folder: URL) -> [URL] {
        let names = (try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? []
        return names.sorted().map { folder.appendingPathComponent($0) }
    }

    /// The files at any depth below a folder, sorted by path.
    public static func files(below folder: URL) -> [URL] {
        let paths = (try? FileManager.default.subpathsOfDirectory(atPath: folder.path)) ?? []
        return paths.sorted().map { folder.appendingPathComponent($0) }.filter { !$0.hasDirectoryPath }
    }
}
