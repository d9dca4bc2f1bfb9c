/// The value of one placeholder.
package struct PathParameter: Sendable {
    /// The placeholder's name.
    package var name: String
    package var swiftName: String?
    /// Resolves to a scalar (not `json`, `data` or `file`) or an enum, or outside a scope to a list of them.
    package var type: TypeReference
    package var role: Blueprint.Placeholder.Role
    package var doc: String?
    package var location: SourceLocation
}
