import Foundation
import RestGenRuntime

@MainActor private var results: [Bool] = []

/// Records one check. A thrown error fails it.
@MainActor func expect(_ claim: String, _ holds: () async throws -> Bool) async {
    await expect(claim, gives: true, holds)
}

/// Records one check, which shows what it found if it fails.
@MainActor func expect<Value: Equatable>(_ claim: String, gives expected: Value?, _ find: () async throws -> Value?)
    async
{
    func text(_ value: Value?) -> String { value.map { "\($0)" } ?? "nil" }
    var fault: String?
    do {
        let found = try await find()
        if found != expected { fault = "found \(text(found)), not \(text(expected))" }
    } catch {
        fault = "threw \(error)"
    }
    results.append(fault == nil)
    // Unbuffered, so that it shows also if a later check crashes or hangs.
    if let fault { FileHandle.standardError.write(Data("FAIL \(claim): \(fault)\n".utf8)) }
}

/// Ends the scenario, with status 0 only if there were checks and all of them held.
@MainActor func finish() -> Never {
    print("\(results.count { $0 }) of \(results.count) checks hold")
    exit(results.isEmpty || results.contains(false) ? 1 : 0)
}

/// The `RESTError` that a call throws; nil if it succeeds.
@MainActor func failure<Value>(of call: () async throws -> Value) async throws -> RESTError? {
    do {
        _ = try await call()
        return nil
    } catch let error as RESTError {
        return error
    }
}

/// Waits for a condition that nothing announces. False if it has not come true in ten seconds.
@MainActor func soon(_ holds: () -> Bool) async throws -> Bool {
    for _ in 0..<1000 where !holds() { try await Task.sleep(for: .milliseconds(10)) }
    return holds()
}

/// The most memory that this process has held so far, in MiB.
func peakMiB() -> Int {
    var usage = rusage()
    getrusage(0, &usage)
    #if os(Linux)
        return usage.ru_maxrss >> 10
    #else
        return usage.ru_maxrss >> 20
    #endif
}

/// Runs this program again with one argument, and waits for it to end.
func runAgain(_ argument: String) throws {
    try Process.run(URL(fileURLWithPath: CommandLine.arguments[0]), arguments: [argument]).waitUntilExit()
}
