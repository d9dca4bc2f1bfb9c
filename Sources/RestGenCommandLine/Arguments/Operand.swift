/// An argument that is known by its position.
package struct Operand: Sendable {
    package static let schema: Operand = Operand("SCHEMA")

    let name: String
    let isRequired: Bool

    package init(_ name: String, isRequired: Bool = true) {
        self.name = name
        self.isRequired = isRequired
    }
}
