/// What a route's reply holds.
package struct RouteResult: WireHolder, Sendable {
    package var wire: Blueprint.Reply
    /// If optional, an empty reply is nil. A list whenever there is `pagination`.
    package var type: TypeReference

    /// Whether the innermost model of `type` has the route's `recipe`.
    package var usesRecipe: Bool { wire.recipe != nil }
}
