import Foundation

/// A temporary folder in which to run the built `restgen`.
final class Sandbox {
    struct Outcome {
        let status: Int32
        let output: String
        let errors: String
    }

    static let project: URL = URL(filePath: #filePath).appending(path: "../../..").standardized
    static let schema: String = "api: {name: Shop}\nresources:\n  Item:\n    fields:\n      title: string\n"
    static let generatedNames: [String] = [
        "ShopFixtures.swift", "ShopModels.swift", "ShopRecipes.swift", "ShopRoutes.swift",
    ]

    static var products: URL {
        let bundle = Bundle(for: Sandbox.self).bundleURL
        return bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
    }

    let root: URL
    private let parent: URL

    init(_ files: [String: String] = ["shop.yaml": Sandbox.schema]) throws {
        parent = FileManager.default.temporaryDirectory.resolvingSymlinksInPath().appending(path: "restgen-\(UUID())")
        root = parent.appending(path: "work folder")
        try FileManager.default.createDirectory(at: root, withIntermediateDirectories: true)
        for (path, text) in files { try write(text, to: path) }
    }

    deinit {
        try? FileManager.default.removeItem(at: parent)
    }

    func url(_ path: String) -> URL { root.appending(path: path) }

    func write(_ text: String, to path: String, encoding: String.Encoding = .utf8) throws {
        try FileManager.default.createDirectory(
            at: url(path).deletingLastPathComponent(), withIntermediateDirectories: true)
        try text.data(using: encoding)?.write(to: url(path))
    }

    func read(_ path: String) throws -> String { String(decoding: try Data(contentsOf: url(path)), as: UTF8.self) }

    /// Hidden ones too.
    func names(in path: String = "Generated") throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: url(path).path).sorted()
    }

    func contents(of path: String = "Generated") throws -> [String: String] {
        Dictionary(uniqueKeysWithValues: try names(in: path).map { ($0, try read("\(path)/\($0)")) })
    }

    /// Changes when a file is replaced, even by the same bytes.
    func inode(_ path: String) throws -> Int? {
        (try FileManager.default.attributesOfItem(atPath: url(path).path)[.systemFileNumber] as? NSNumber)?.intValue
    }

    /// Runs a line of shell, with the built executables on its path and `arguments` in `$@`.
    @discardableResult
    func run(_ line: String, arguments: [String] = [], terminal: FileHandle? = nil) async throws -> Outcome {
        let (output, errors) = (parent.appending(path: "output"), parent.appending(path: "errors"))
        try Data().write(to: output)
        try Data().write(to: errors)
        let process = Process()
        process.executableURL = URL(filePath: "/bin/sh")
        process.arguments = ["-c", "cd \"$0\" || exit 99; \(line)", root.path] + arguments
        process.environment = ["PATH": "\(Self.products.path):/usr/bin:/bin", "TERM": "xterm"]
        process.standardInput = FileHandle.nullDevice
        process.standardOutput = try FileHandle(forWritingTo: output)
        process.standardError = try terminal ?? FileHandle(forWritingTo: errors)
        let status: Int32 = try await withCheckedThrowingContinuation { continuation in
            process.terminationHandler = { continuation.resume(returning: $0.terminationStatus) }
            do { try process.run() } catch { continuation.resume(throwing: error) }
        }
        return Outcome(status: status, output: try read("../output"), errors: try read("../errors"))
    }

    /// Runs `restgen` as a user whom file permissions bind, which root is not.
    func runUnprivileged(_ arguments: String) async throws -> Outcome {
        let prefix = getuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups" : ""
        return try await run("cp \"$(command -v restgen)\" .. && chmod a+rx .. && \(prefix) ../restgen \(arguments)")
    }
}
