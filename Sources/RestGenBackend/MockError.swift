import Foundation

/// Data, a change or a setting that the mock refuses. Nothing has been changed.
public struct MockError: LocalizedError, Hashable, CustomStringConvertible {
    /// The cause, and the record and the field if it is theirs.
    public let description: String

    package init(_ description: String) { self.description = description }

    public var errorDescription: String? { description }
}
