import RestGenJSON

/// One property of an object type.
package struct Field: Sendable {
    package enum Role: Sendable {
        case declared
        /// The `id` added to a resource that lacks it.
        case implicitKey
        /// The `<name>ID` added by `belongsTo`.
        case foreignKey
    }

    package enum Only: String, CaseIterable, Sendable {
        case create, update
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

    package var name: String
    package var swiftName: String?
    /// The type in the model, after any transformers.
    package var type: TypeReference
    /// Where the recipe `standard` finds the value. Never empty.
    package var path: JSONPath
    package var transform: TransformChain?
    /// In the wire form of `type` itself, as if there were no transformer. Never null.
    package var defaultValue: JSONValue?
    /// In the same form as `defaultValue`.
    package var example: JSONValue?
    package var isReadOnly: Bool = false
    package var isWriteOnly: Bool = false
    package var only: Only?
    package var isLossy: Bool = false
    package var isSecret: Bool = false
    /// How a form or multipart body writes the list. Nil leaves it to the list's place in the body.
    package var style: Parameter.ListStyle?
    package var sendsNull: SendsNull?
    package var constraints: Constraints = Constraints()
    package var role: Role = .declared
    package var doc: String?
    package var deprecation: Deprecation?
    package var location: SourceLocation

    package var isOnModel: Bool { !isWriteOnly }
    package var isOnDraft: Bool { !isReadOnly && only != .update }
    package var isOnPatch: Bool { !isReadOnly && only != .create }

    /// The type that the recipe `standard` reads, before any transformer. Optional if the field is.
    package var wireType: TypeReference {
        guard let wire = transform?.wireType else { return type }
        return type.isOptional ? wire.madeOptional : wire
    }
}
