/// Times by the wall clock, since a write to SQLite mostly waits for the disk.
enum Stopwatch {
    static func microseconds(_ work: () async throws -> Void) async rethrows -> Double {
        let start = ContinuousClock.now
        try await work()
        return start.duration(to: .now) / .microseconds(1)
    }

    /// `work` is told the number of its turn.
    static func median(of turns: Int, _ work: (Int) async throws -> Void) async rethrows -> Double {
        var times: [Double] = []
        for turn in 0..<turns { times.append(try await microseconds { try await work(turn) }) }
        return times.sorted()[turns / 2]
    }
}
