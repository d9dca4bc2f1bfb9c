import Foundation

/// A save that did not store every change.
public struct SaveError: LocalizedError, CustomStringConvertible {
    /// A change that failed, with the error of this attempt.
    public struct Failure: Sendable {
        /// Pass it to `discard`, `retry` or `resolve` of its unit of work.
        public let change: PendingChange
        /// Usually a `RESTError`, with the server's `fieldErrors`.
        public let error: any Error
    }

    /// What this save stored.
    public internal(set) var saved: [PendingChange] = []
    /// These stay in the unit of work. Each one's `state` says whether the next save sends it.
    public internal(set) var failures: [Failure] = []
    /// What was not tried, because it comes after a change that failed.
    public internal(set) var skipped: [PendingChange] = []

    public var description: String {
        let counts = "saved \(saved.count) of \(saved.count + failures.count + skipped.count) changes"
        let reasons = failures.prefix(3).map { "\($0.change) failed: \($0.error)" }
        return ([counts] + reasons + (failures.count > 3 ? ["\(failures.count - 3) more failed"] : []))
            .joined(separator: "; ")
    }

    public var errorDescription: String? { description }
}
