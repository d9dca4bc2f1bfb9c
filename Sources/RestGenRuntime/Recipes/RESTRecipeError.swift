import Foundation

/// A recipe that cannot be made, or cannot be kept in a box.
public struct RESTRecipeError: LocalizedError, Hashable, CustomStringConvertible {
    /// The recipe's name.
    public let recipe: String
    let model: String
    /// What is wrong with it.
    public let reason: String

    public var description: String { "recipe '\(recipe)' of \(model): \(reason)" }
    public var errorDescription: String? { description }
}
