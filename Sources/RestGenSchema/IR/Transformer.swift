import RestGenJSON

/// A conversion between a wire value and a model's value.
package struct Transformer: Sendable {
    package enum BuiltIn: String, CaseIterable, Sendable {
        case epochSeconds, epochMilliseconds, decimalString, intString, doubleString, intBool, commaList
        case emptyAsNull, base64url
    }

    /// One row of `{map: ...}`. No wire value is repeated; of rows with one value, the first is written.
    package struct Pair: Sendable {
        package var wire: JSONValue
        package var value: JSONValue
    }

    package enum Kind: Sendable {
        case builtIn(BuiltIn)
        /// Yields `date` or `datetime`: see the step's `output`.
        case date(format: String)
        /// In a step, the pairs are in the wire forms of the step's `input` and `output`. In `API.transformers`
        /// they are typed by their looks alone.
        case map([Pair])
        /// Written in Swift by the user. `swift` is `custom` unless it names a scalar's or the schema's type.
        case custom(wire: TypeReference, swift: TypeReference)
    }

    package var name: String
    package var kind: Kind
    package var doc: String?
    /// Nil for a built-in one.
    package var location: SourceLocation?
}
