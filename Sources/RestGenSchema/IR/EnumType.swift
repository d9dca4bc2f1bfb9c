import RestGenJSON

/// A list of known strings, or of known integers. There is at least one, and no value is repeated.
package struct EnumType: Sendable {
    package struct Case: Sendable {
        /// The key in `{name: wire}`, else the text of the value.
        package var name: String
        /// Whether `name` was chosen by the schema's author.
        package var hasExplicitName: Bool
        /// A string, or a number that fits `Int`.
        package var value: JSONValue
        package var location: SourceLocation
    }

    package var cases: [Case]
    package var isInteger: Bool
    /// Whether an unlisted value is an error.
    package var isClosed: Bool
}
