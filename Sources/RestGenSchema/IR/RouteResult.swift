/// What a route's reply holds.
package struct RouteResult: WireHolder, Sendable {
    package var wire: Blueprint.Reply
    /// If optional, an empty reply is nil. A list whenever there is `pagination` without `items`. Of a
    /// stream, one item.
    package var type: TypeReference
    /// The list that `pagination.items` names. It is optional if a reply can lack it.
    package var innerList: TypeReference?

    /// Whether the innermost model of `type` has the route's `recipe`.
    package var usesRecipe: Bool { wire.recipe != nil }
}
