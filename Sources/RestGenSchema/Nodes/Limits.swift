/// The sizes past which input is refused, so that no file can exhaust the stack, memory or the user's patience.
package enum Limits {
    /// Of all the files of one schema together.
    package static let inputBytes: Int = 64 << 20
    /// Of collections and of types.
    package static let depth: Int = 128
    /// Nodes that aliases add to the files of one schema.
    package static let aliasNodes: Int = 1_000_000
    /// The most records that a schema can ask for on a page.
    static let pageSize: Int = 1_000_000
}
