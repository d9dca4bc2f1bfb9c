/// A `oneOf`, with at least one variant.
package struct UnionType: Sendable {
    package struct Variant: Sendable {
        /// Also the tag's value on the wire.
        package var name: String
        /// Never optional. Under a tag, always written as a JSON object.
        package var type: TypeReference
        package var location: SourceLocation
    }

    package var variants: [Variant]
    /// The wire key that names the variant: one key, never a path.
    package var tag: String?
}
