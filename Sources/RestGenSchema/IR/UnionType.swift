/// A `oneOf`, with at least one variant.
package struct UnionType: Sendable {
    package struct Variant: Sendable {
        /// Also the tag's value on the wire.
        package var name: String
        /// Never optional. One that is not written as an object carries no tag, and is chosen by its fit.
        package var type: TypeReference
        package var location: SourceLocation
    }

    package var variants: [Variant]
    /// The wire key that names the variant: one key, never a path.
    package var tag: String?
}
