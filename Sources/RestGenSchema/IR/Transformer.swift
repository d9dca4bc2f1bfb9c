/// A conversion between a wire value and a model's value.
package struct Transformer: Sendable {
    package enum Kind: Sendable {
        /// In a step, it suits the step's `input` and `output`. In `API.transformers` it is typed by its looks alone.
        case codec(Codec)
        /// Written in Swift by the user. `swift` is `custom` unless it names a scalar's or the schema's type.
        case custom(wire: TypeReference, swift: TypeReference)
    }

    package var name: String
    package var kind: Kind
    package var doc: String?
    /// Nil for a built-in one.
    package var location: SourceLocation?

    package var isBuiltIn: Bool { location == nil }
}
