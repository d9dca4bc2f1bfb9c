import RestGenSchema

/// How much of a document an import has kept, and how much of it is typed.
package struct ImportSummary: Hashable, Sendable, CustomStringConvertible {
    package var operations: Int = 0
    package var resources: Int = 0
    package var types: Int = 0
    /// The fields for which the document gives a type. A free-form one is not among them.
    package var fields: Int = 0
    /// Those of them that became `json`.
    package var fallbacks: Int = 0
    /// What looked like a resource or a page and was passed over.
    var advice: [ImportAdvice] = []
    var clues: RelationClues = RelationClues()
    /// A note on each relation that was found, with the evidence.
    package internal(set) var relations: [Diagnostic] = []

    package init() {}

    package var description: String {
        "\(operations) operations, \(resources) resources, \(types) types; \(fallbacks) of \(fields) typed fields fall back to json"
    }
}
