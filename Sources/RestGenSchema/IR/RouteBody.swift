import RestGenJSON

/// What a route sends.
package struct RouteBody: Sendable {
    package enum Content: Hashable, Sendable {
        /// The `Draft` of the resource with this model.
        case draft(TypeID)
        /// The `Patch` of the resource with this model.
        case patch(TypeID)
        /// If the type is optional, nil sends no body.
        case value(TypeReference)
    }

    package enum Encoding: String, CaseIterable, Sendable {
        case json, form, multipart, raw
    }

    package var content: Content
    /// `raw` only for `file`, `data` and `string`; `form` and `multipart` only for what is written as an object.
    package var encoding: Encoding
    /// Where the content goes in the body; nil for the root.
    package var envelope: JSONPath?
    /// Whether the content's model has the route's `recipe`.
    package var usesRecipe: Bool = false

    /// The content's type; for a draft or a patch, its model.
    package var type: TypeReference {
        switch content {
        case .draft(let id), .patch(let id): .named(id)
        case .value(let type): type
        }
    }
}
