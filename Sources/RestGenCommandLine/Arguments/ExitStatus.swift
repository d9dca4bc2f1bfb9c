/// How a run ended.
package enum ExitStatus: Int32 {
    case success = 0
    /// Faulty input, output that is out of date, or a file that cannot be read or written.
    case failure = 1
    case wrongUsage = 2

    package func exit() -> Never {
        Platform.exit(rawValue)
    }
}
