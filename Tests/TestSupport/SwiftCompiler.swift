import Foundation

/// Compiles sources in a temporary folder against the modules that this test run has built.
public final class SwiftCompiler {
    /// How a program ended, and all that it printed.
    public struct Outcome: Sendable {
        public let status: Int32
        public let output: String
    }

    private let folder: URL = FileManager.default.temporaryDirectory.appendingPathComponent("restgen-\(UUID())")
    private let modules: [String]
    private var sources: [String] = []

    /// Where SwiftPM put the test bundle, and so the modules and their objects.
    private static let products: URL = {
        #if os(macOS)
            Bundle(for: SwiftCompiler.self).bundleURL.deletingLastPathComponent()
        #else
            Bundle.main.bundleURL
        #endif
    }()

    /// Compilers run one at a time and off the cooperative pool, so that other tests are not starved.
    private static let queue: DispatchQueue = DispatchQueue(label: "SwiftCompiler")

    /// `modules` are those that a program links, besides the runtime.
    public init(sources: [(name: String, text: String)], modules: [String] = []) throws {
        self.modules = ["RestGenJSON", "RestGenRuntime"] + modules
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        for (name, text) in sources {
            self.sources.append(folder.appendingPathComponent(name).path)
            try Data(text.utf8).write(to: folder.appendingPathComponent(name))
        }
    }

    deinit { try? FileManager.default.removeItem(at: folder) }

    /// Every error and warning, in Swift 6 mode; empty if there is none.
    public func check(flags: [String] = []) async throws -> String {
        try await compile(["-emit-sil", "-o", folder.appendingPathComponent("program.sil").path] + flags)
    }

    /// Builds a program, and gives every error and warning.
    public func build() async throws -> String {
        let objects = modules.flatMap { Project.entries(of: Self.products.appendingPathComponent($0 + ".build")) }
            .filter { $0.lastPathComponent.hasSuffix(".swift.o") && Self.hasSource($0) }
        return try await compile(["-o", folder.appendingPathComponent("program").path] + objects.map(\.path))
    }

    /// Runs the program that `build` made.
    public func run(_ arguments: [String] = []) async throws -> Outcome {
        try await Self.execute([folder.appendingPathComponent("program").path] + arguments)
    }

    private func compile(_ flags: [String]) async throws -> String {
        let outcome = try await Self.execute(
            ["swiftc", "-swift-version", "6", "-wmo", "-module-name", "Sample", "-diagnostic-style", "llvm"]
                + ["-I", Self.products.appendingPathComponent("Modules").path]
                + ["-I", Project.root.appendingPathComponent("Sources/RestGenCSQLite").path] + flags + sources)
        return outcome.status == 0 ? outcome.output : "status \(outcome.status)\n" + outcome.output
    }

    /// SwiftPM leaves the object of a deleted source behind.
    private static func hasSource(_ object: URL) -> Bool {
        let list = try? String(
            contentsOf: object.deletingLastPathComponent().appendingPathComponent("sources"), encoding: .utf8)
        return list?.contains("/" + object.deletingPathExtension().lastPathComponent) ?? true
    }

    private static func execute(_ command: [String]) async throws -> Outcome {
        try await withCheckedThrowingContinuation { continuation in
            queue.async {
                let (process, pipe) = (Process(), Pipe())
                process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
                process.arguments = command
                (process.standardOutput, process.standardError) = (pipe, pipe)
                continuation.resume(
                    with: Result {
                        try process.run()
                        let output = pipe.fileHandleForReading.readDataToEndOfFile()
                        process.waitUntilExit()
                        return Outcome(
                            status: process.terminationStatus, output: String(decoding: output, as: UTF8.self))
                    })
            }
        }
    }
}
