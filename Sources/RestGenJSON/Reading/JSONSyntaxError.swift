#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Text that is not JSON. The message never quotes the text, which may be private.
public struct JSONSyntaxError: LocalizedError, Hashable, CustomStringConvertible {
    /// What is wrong.
    public let reason: String
    /// The line of the fault, from 1.
    public let line: Int
    /// The character in that line, from 1.
    public let column: Int
    package let offset: Int

    public var description: String { "invalid JSON at line \(line), column \(column): \(reason)" }

    public var errorDescription: String? { description }
}
