import RestGenJSON

/// What a server demands of a field's value.
package struct Constraints: Sendable {
    /// As written, so it may lie outside the range of the field's type.
    package var min: JSONNumber?
    package var max: JSONNumber?
    /// Unicode scalars of a string, or items of a list or map.
    package var minLength: Int?
    package var maxLength: Int?
    /// A regular expression that must match somewhere in the string.
    package var pattern: TextPattern?
    package var isUnique: Bool = false

    package init() {}

    /// Whether a value can break these on its own.
    package var areBounding: Bool { min != nil || max != nil || minLength != nil || maxLength != nil || pattern != nil }
}
