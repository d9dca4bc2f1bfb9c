/// The value of one placeholder.
package struct PathParameter: Sendable {
    package enum Role: Sendable {
        /// A placeholder of the resource's own `path`, which its client already holds.
        case scope
        /// The key of the record addressed.
        case key
        /// The parent's key in a nested route; named after the foreign key.
        case parentKey
        case other
    }

    /// The placeholder's name.
    package var name: String
    package var swiftName: String?
    /// Resolves to a scalar (not `json`, `data` or `file`) or an enum.
    package var type: TypeReference
    package var role: Role
    package var doc: String?
    package var location: SourceLocation
}
