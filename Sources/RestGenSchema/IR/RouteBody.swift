/// What a route sends.
package struct RouteBody: WireHolder, Sendable {
    package enum Content: Hashable, Sendable {
        /// The `Draft` of the resource with this model.
        case draft(TypeID)
        /// The `Patch` of the resource with this model.
        case patch(TypeID)
        /// If the type is optional, nil sends no body.
        case value(TypeReference)
    }

    package var wire: Blueprint.Body
    package var content: Content

    /// Whether the content's model has the route's `recipe`.
    package var usesRecipe: Bool { wire.recipe != nil }

    /// The content's type; for a draft or a patch, its model.
    package var type: TypeReference {
        switch content {
        case .draft(let id), .patch(let id): .named(id)
        case .value(let type): type
        }
    }
}
