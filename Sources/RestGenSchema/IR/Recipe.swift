import RestGenJSON

/// A further mapping of a model, with everything inherited filled in.
package struct Recipe: Sendable {
    package struct Mapping: Sendable {
        /// The field's schema name.
        package var field: String
        /// Nil when the recipe drops the field.
        package var path: JSONPath?
        package var transform: TransformChain?
        /// Whether the path and transformers are those of the recipe `standard`.
        package var isStandard: Bool
        package var location: SourceLocation
    }

    package var name: String
    /// One for each of the type's fields, in their order.
    package var mappings: [Mapping]
    package var location: SourceLocation
}
