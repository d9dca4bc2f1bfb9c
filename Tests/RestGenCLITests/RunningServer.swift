import Foundation
import Testing

/// A `restgen serve` on a free port, with its output in a pipe. It is killed when released.
final class RunningServer {
    struct Reply: Equatable {
        let status: Int
        let body: String

        init(_ status: Int, _ body: String) { (self.status, self.body) = (status, body) }
    }

    let output: FileHandle
    private(set) var url: String = ""
    private let box: Sandbox
    private let process: Process = Process()
    private let exits: AsyncStream<Int32>

    init(_ arguments: [String], in box: Sandbox, errors: FileHandle = .standardError) throws {
        let pipe = Pipe()
        let (stream, continuation) = AsyncStream.makeStream(of: Int32.self)
        (self.box, output, exits) = (box, pipe.fileHandleForReading, stream)
        process.executableURL = Sandbox.products.appending(path: "restgen")
        process.arguments = ["serve", "--port", "0"] + arguments
        process.currentDirectoryURL = box.root
        process.standardOutput = pipe
        process.standardError = errors
        process.terminationHandler = { continuation.yield($0.terminationStatus) }
        try process.run()
        let first = try readLine()
        url = String(try #require(first.firstMatch(of: /http:\/\/127\.0\.0\.1:\d+$/), "\(first)").output)
    }

    deinit {
        if process.isRunning { kill(process.processIdentifier, SIGKILL) }
    }

    static func schema(_ name: String) -> String { Sandbox.project.appending(path: "Schemas/\(name).yaml").path }

    func readLine() throws -> String {
        var line: [UInt8] = []
        while let byte = try output.read(upToCount: 1)?.first, byte != UInt8(ascii: "\n") { line.append(byte) }
        return String(decoding: line, as: UTF8.self)
    }

    /// The exit status.
    @discardableResult
    func stop(with signal: Int32) async -> Int32? {
        kill(process.processIdentifier, signal)
        return await exits.first { _ in true }
    }

    @discardableResult
    func curl(_ method: String, _ target: String, _ json: String? = nil, options: [String] = []) async throws -> Reply {
        let body = json.map { ["-H", "Content-Type: application/json", "-d", $0] } ?? []
        let outcome = try await box.run(
            #"curl -q -sSg --max-time 300 -w '%{http_code}' "$@""#,
            arguments: ["-X", method, url + target] + body + options)
        try #require(outcome.status == 0, "\(outcome.errors)")
        return Reply(Int(outcome.output.suffix(3)) ?? 0, String(outcome.output.dropLast(3)))
    }

    /// One value from each record of a list.
    func column<Value>(_ key: String, of target: String, as type: Value.Type = Int.self) async throws -> [Value?] {
        let body = try await curl("GET", target).body
        let records = try JSONSerialization.jsonObject(with: Data(body.utf8)) as? [[String: Any]]
        return try #require(records, "\(body)").map { $0[key] as? Value }
    }
}
