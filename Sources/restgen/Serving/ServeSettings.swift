import RestGenCommandLine
import RestGenMock

/// The options of `restgen serve`, checked.
struct ServeSettings {
    private static let host: Option = Option(
        "--host", valueName: "HOST", help: "The address to listen on. The default is 127.0.0.1.")
    private static let port: Option = Option(
        "--port", short: "-p", valueName: "N", help: "The default is 8888; 0 takes any free port.")
    private static let data: Option = Option(
        "--data", valueName: "FILE", help: "Start with the collections of a JSON file, not with the fixtures.")
    private static let database: Option = Option(
        "--db", valueName: "FILE", help: "Keep the records in a SQLite file, not in memory.")
    private static let latency: Option = Option(
        "--latency", valueName: "MS[..MS]", help: "Delay each reply by this many milliseconds.")
    private static let seed: Option = Option(
        "--seed", valueName: "N", help: "The seed of the values that the mock makes up. The default is 1.")
    private static let cors: Option = Option(
        "--cors", valueName: "ORIGIN", repeats: true, help: "Allow a web origin beside loopback ones. May be repeated.")
    private static let lenient: Option = Option(
        "--ignore-unknown-parameters", help: "Ignore an unknown query parameter, which is otherwise a 400.")
    private static let quiet: Option = Option("--quiet", short: "-q", help: "Print only the URL.")

    static let options: [Option] = [host, port, data, database, latency, seed, cors, lenient, quiet]

    let host: String
    let port: Int
    let dataPath: String?
    let databasePath: String?
    let latency: ClosedRange<Duration>
    let seed: UInt64
    let origins: [String]
    let ignoresUnknownParameters: Bool
    let isQuiet: Bool

    init(_ arguments: Arguments) throws(UsageError) {
        host = arguments.value(of: Self.host) ?? "127.0.0.1"
        port = Int(try arguments.value(of: Self.port, as: "a number from 0 to 65535") { UInt16($0) } ?? 8888)
        dataPath = arguments.value(of: Self.data)
        databasePath = arguments.value(of: Self.database)
        let milliseconds = "milliseconds up to an hour, such as 200 or 100..300"
        latency = try arguments.value(of: Self.latency, as: milliseconds, Self.range) ?? Duration.zero...Duration.zero
        seed = try arguments.value(of: Self.seed, as: "a whole number that is not negative") { UInt64($0) } ?? 1
        origins = arguments.values(of: Self.cors)
        if let bad = origins.first(where: { WebOrigin($0) == nil }) {
            throw UsageError(WebOrigin.complaint(about: bad))
        }
        ignoresUnknownParameters = arguments.has(Self.lenient)
        isQuiet = arguments.has(Self.quiet)
    }

    private static func range(_ text: String) -> ClosedRange<Duration>? {
        let bounds = text.split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false).map { UInt32($0) }
        guard case let least?? = bounds.first, case let most?? = bounds.last, least <= most, most <= 3_600_000 else {
            return nil
        }
        return Duration.milliseconds(least)...Duration.milliseconds(most)
    }
}
