import Foundation

/// JSON that is well formed but does not fit a type.
public struct RESTDecodingError: LocalizedError, CustomStringConvertible {
    /// Where the value is, or should be.
    public let path: JSONPath
    /// What should be there, such as "an integer".
    public let expected: String
    /// What is there, such as "a string" or "nothing". Text is quoted only where its spelling is the fault.
    public let found: String
    /// What a transformer threw.
    public let cause: (any Error)?

    public var description: String {
        "\(path.steps.isEmpty ? "" : "at \(path): ")expected \(expected), found \(found)"
            + (cause.map { " (\($0))" } ?? "")
    }

    public var errorDescription: String? { description }
}
