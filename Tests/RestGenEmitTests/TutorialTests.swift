import Foundation
import RestGenTestSupport
import Testing

/// Follows docs/tutorial.md from top to bottom: saves each block that is labelled with a path, and at each `console`
/// block builds what has been saved, runs it, and compares what it prints.
@Suite struct TutorialTests {
    private static let modules: [String] = [
        "RestGenBackend", "RestGenWire", "RestGenHTTPServer", "RestGenLive", "RestGenMock", "RestGenStore",
    ]

    @Test func everyStepPrintsWhatThePageSays() async throws {
        var files: [String: String] = [:]
        let server = Process()
        defer { if server.isRunning { server.terminate() } }
        var address = "127.0.0.1:8000"
        var commands: [String] = []

        for block in try ManualPage(Project.root.appendingPathComponent("docs/tutorial.md")).blocks {
            let text = block.text.replacing("127.0.0.1:8000", with: address)
            if block.language == "python" {
                address = "127.0.0.1:\(try Self.start(server, script: text.replacing("8000", with: "0")))"
            } else if let path = block.label, path.contains("/") {
                files[path] = text
            } else if block.language == "console" {
                let command = String(text.prefix { $0 != "\n" })
                let expected = String(text.dropFirst(command.count + 1))
                commands.append(command)
                if command == "$ swift test" {
                    // A plain swiftc does not find Xcode's copy of Swift Testing.
                    #if os(Linux)
                        #expect(try await Self.output(of: Self.testRunner(for: files)).contains(expected))
                    #endif
                } else {
                    #expect(try await Self.output(of: files.filter { $0.key.hasPrefix("Sources/") }) == expected + "\n")
                }
            }
        }
        #expect(Set(commands) == ["$ swift run", "$ swift test"] && server.isRunning)
    }

    /// The app and its tests as one module, whose `main.swift` runs the tests.
    private static func testRunner(for files: [String: String]) -> [String: String] {
        var files = files.mapValues { $0.replacing("@testable import ReadingList", with: "") }
        files["Sources/ReadingList/main.swift"] = "import Testing\nawait Testing.__swiftPMEntryPoint() as Never"
        return files
    }

    private static func output(of files: [String: String]) async throws -> String {
        let generated = try sources(of: #require(files["Sources/ReadingList/restgen.yaml"]))
        let written = files.filter { $0.key.hasSuffix(".swift") }.map { (URL(filePath: $0).lastPathComponent, $1) }
        let compiler = try SwiftCompiler(sources: generated + written, modules: modules)
        try #require(try await compiler.build() == "")
        let outcome = try await compiler.run()
        #expect(outcome.status == 0, "\(outcome.output)")
        return outcome.output
    }

    /// Gives the port that ends the script's first line.
    private static func start(_ server: Process, script: String) throws -> Int {
        let pipe = Pipe()
        server.executableURL = URL(filePath: "/usr/bin/env")
        server.arguments = ["python3", "-E", "-c", script]
        (server.standardOutput, server.standardError) = (pipe, FileHandle.nullDevice)
        try server.run()
        let line = String(decoding: pipe.fileHandleForReading.availableData, as: UTF8.self)
        return try #require(Int(line.filter(\.isNumber)), "the server printed '\(line)'")
    }
}
