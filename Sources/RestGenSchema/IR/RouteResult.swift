import RestGenJSON

/// What a route's reply holds.
package struct RouteResult: Sendable {
    /// If optional, an empty reply is nil. A list whenever there is `pagination`.
    package var type: TypeReference
    /// Where the value is in the body; nil for the root.
    package var envelope: JSONPath?
    package var pagination: Pagination?
    /// Whether the reply's bytes are the value, not JSON: for `file` and `data`, and `string` under `encoding: raw`.
    package var isRaw: Bool = false
    /// Whether the innermost model of `type` has the route's `recipe`.
    package var usesRecipe: Bool = false
}
