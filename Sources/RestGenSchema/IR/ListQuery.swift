/// What a resource's `Query` holds. Every part is optional for the caller, and no two share a wire name.
package struct ListQuery: Sendable {
    package struct Filter: WireHolder, Sendable {
        package var wire: Blueprint.Filter
        /// The field's type without `?`; for a list, the type of one item.
        package var type: TypeReference
        /// The field's transformers, as they apply to `type`.
        package var transform: TransformChain?
        /// False if the server may match more than equal values, such as a part of the text.
        package var isExact: Bool = true
        package var location: SourceLocation

        package var wireName: String { wire.name }
    }

    package struct Sort: Sendable {
        package struct Option: WireHolder, Sendable {
            package var wire: Blueprint.Filter
            package var location: SourceLocation

            package var wireWord: String { wire.name }
        }

        package var parameter: String
        /// The parameter that takes `asc` or `desc`. Without one, a leading `-` means descending.
        package var directionParameter: String?
        package var options: [Option]
    }

    package var filters: [Filter] = []
    package var sort: Sort?
    /// The resource's `query`. Their types are all optional.
    package var parameters: [Parameter] = []
    /// The wire name of the page size, if the list is paginated and has one.
    package var pageSizeParameter: String?
}
