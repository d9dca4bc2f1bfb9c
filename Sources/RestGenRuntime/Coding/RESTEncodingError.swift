import Foundation

/// A value that has no JSON form, such as NaN or a field behind a one-way transformer.
public struct RESTEncodingError: LocalizedError, Hashable, CustomStringConvertible {
    /// Where the value would stand.
    public internal(set) var path: JSONPath = JSONPath(steps: [])
    /// Why it cannot be written.
    public let reason: String

    public var description: String { "cannot write \(path.steps.isEmpty ? "the value" : path.description): \(reason)" }
    public var errorDescription: String? { description }

    /// An error from further in, with the way to it put in front.
    static func placing(_ error: any Error, under steps: [JSONPath.Step]) -> any Error {
        guard var placed = error as? RESTEncodingError else { return error }
        placed.path.steps.insert(contentsOf: steps, at: 0)
        return placed
    }
}
