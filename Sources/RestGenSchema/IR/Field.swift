import RestGenJSON

/// One property of an object type.
package struct Field: WireHolder, Sendable {
    package enum Role: Sendable {
        case declared
        /// The `id` added to a resource that lacks it.
        case implicitKey
        /// Added by a relation: the `<name>ID` or `<name>Type` of a `belongsTo`, or a list of keys.
        case foreignKey
    }

    /// How an optional field is written when it has no value, if not by leaving it out.
    package enum SendsNull: String, CaseIterable, Sendable {
        /// Nil is written as null.
        case always
        /// Nil is left out and `.null` is written, as in a patch.
        case explicit
        /// Nil is left out by `replace` too, since the server takes no null.
        case never
    }

    /// The field under the recipe `standard`.
    package var wire: Blueprint.Field
    package var swiftName: String?
    /// The type in the model, after any transformers.
    package var type: TypeReference
    @RESTBox package var transform: TransformChain?
    /// In the wire form of `type` itself, as if there were no transformer. Never null.
    package var defaultValue: JSONValue?
    /// In the same form as `defaultValue`.
    package var example: JSONValue?
    /// In the same form as `defaultValue`.
    package var serverDefault: JSONValue?
    package var isSecret: Bool = false
    package var sendsNull: SendsNull?
    /// They bound the value of `type`, even where only the user's Swift can make it.
    @RESTBox package var constraints: Constraints = Constraints()
    package var role: Role = .declared
    package var doc: String?
    package var deprecation: Deprecation?
    package var location: SourceLocation

    package var isOnModel: Bool { wire.isOnModel }
    package var isOnDraft: Bool { wire.isOnDraft }
    package var isOnPatch: Bool { wire.isOnPatch }

    /// The field as it travels under a path and transformers.
    package func wire(at path: JSONPath, through transform: TransformChain?, in api: API) -> Blueprint.Field {
        var field = wire
        // A recipe's own key names the element too.
        if path != wire.path { field.xml.name = nil }
        (field.path, field.shape) = (path, api.shape(type, through: transform))
        // Only the user's Swift could spell the values, or tell what the constraints bound.
        let isOpaque = transform?.needsSwift == true
        if isOpaque, defaultValue != nil { field.shape = .optional(field.shape.unwrapped) }
        field.defaultValue = isOpaque ? nil : defaultValue.flatMap(field.shape.wire)
        field.example = isOpaque ? nil : example.flatMap(field.shape.wire)
        field.serverDefault = isOpaque ? nil : serverDefault.flatMap(field.shape.wire)
        field.constraints = isOpaque ? Constraints() : constraints
        field.constraints.isUnique = constraints.isUnique
        return field
    }

    /// The type that the recipe `standard` reads, before any transformer. Optional if the field is.
    package var wireType: TypeReference {
        guard let wire = transform?.wireType else { return type }
        return type.isOptional ? wire.madeOptional : wire
    }
}

extension Field {
    /// Its shape is settled later, when its type and transformers are.
    init(name: String, type: TypeReference, path: JSONPath, role: Role = .declared, location: SourceLocation) {
        self.init(
            wire: .init(name: name, path: path, shape: .scalar(.json)), type: type, role: role, location: location)
    }
}
