/// An argument that is known by its position.
package struct Operand: Sendable {
    package static let schema: Operand = Operand("SCHEMA")

    let name: String
    let isRequired: Bool
    /// Only the last operand may: it takes all the words that are left.
    let repeats: Bool

    package init(_ name: String, isRequired: Bool = true, repeats: Bool = false) {
        self.name = name
        self.isRequired = isRequired
        self.repeats = repeats
    }

    var synopsis: String {
        let text = repeats ? name + "..." : name
        return isRequired ? text : "[\(text)]"
    }
}
