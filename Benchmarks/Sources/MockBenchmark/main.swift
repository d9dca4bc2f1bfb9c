import Foundation
import RestGenMock
import RestGenSQLite

/// Makes a mock, and reads one record through the generated client.
func firstRecord(overHTTP: Bool, seed: Int = 1) async throws {
    let mock = try MockServer(DeskFixtures.blueprint, seed: UInt64(seed))
    defer { mock.stop() }
    let desk = overHTTP ? DeskClient(baseURL: try await mock.listen()) : DeskClient(transport: mock.transport)
    guard try await desk.notes.get(1).id == 1 else { fatalError("the mock gave another record") }
}

/// Each store is measured by a process of its own, so that the peak of memory is its own too.
func figures(store: String, count: Int) throws -> [LoadedMock.Figure] {
    let (process, output) = (Process(), Pipe())
    process.executableURL = Bundle.main.executableURL
    process.arguments = [store, String(count)]
    process.standardOutput = output
    try process.run()
    let data = output.fileHandleForReading.readDataToEndOfFile()
    process.waitUntilExit()
    guard process.terminationStatus == 0 else { exit(1) }
    return try JSONDecoder().decode([LoadedMock.Figure].self, from: data)
}

if CommandLine.arguments.count == 3, let count = Int(CommandLine.arguments[2]) {
    let file = FileManager.default.temporaryDirectory.appendingPathComponent("restgen-\(UUID()).db")
    defer { try? FileManager.default.removeItem(at: file) }
    let store: any RESTRecordStore =
        CommandLine.arguments[1] == "sqlite" ? try RESTSQLiteStore(url: file) : RESTMemoryStore()
    let figures = try await LoadedMock(count: count, store: store).figures()
    FileHandle.standardOutput.write(try JSONEncoder().encode(figures))
} else {
    let first = try await Stopwatch.microseconds { try await firstRecord(overHTTP: false) }
    let direct = try await Stopwatch.median(of: 201) { _ in try await firstRecord(overHTTP: false) }
    // Mocks of one blueprint and seed share the reading of the blueprint and the making of its fixtures.
    let unshared = try await Stopwatch.median(of: 201) { try await firstRecord(overHTTP: false, seed: $0 + 2) }
    let served = try await Stopwatch.median(of: 201) { _ in try await firstRecord(overHTTP: true) }
    print("| A new mock and one request | µs | Ratio |\n|---|---|---|")
    for (label, time) in [
        ("in process", direct), ("over HTTP", served), ("in process, with a new seed", unshared),
        ("in process, the first in a program", first),
    ] {
        print("| \(label) |", String(format: "%.0f | %.1f |", time, time / direct))
    }

    let columns = try ["memory", "sqlite"].flatMap { store in
        try [10_000, 100_000].map { try figures(store: store, count: $0) }
    }
    print("\n| Records | 10,000 in memory | 100,000 in memory | 10,000 in SQLite | 100,000 in SQLite |")
    print("|---|---|---|---|---|")
    for (row, figure) in columns[0].enumerated() {
        print("| \(figure.label) |", columns.map { String(format: "%.0f |", $0[row].value) }.joined(separator: " "))
    }
}
