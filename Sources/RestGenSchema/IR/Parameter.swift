import RestGenJSON

/// A query or header parameter. An optional one is left out when nil.
package struct Parameter: WireHolder, Sendable {
    /// Its style is always `comma` for a header.
    package var wire: Blueprint.Parameter
    package var name: String
    package var swiftName: String?
    package var type: TypeReference
    package var transform: TransformChain?
    /// In the wire form of `type` itself, as if there were no transformer. Never null.
    package var defaultValue: JSONValue?
    package var example: JSONValue?
    package var isSecret: Bool = false
    /// What the server takes when it is left out, as a URL has it.
    package var assumed: String?
    package var doc: String?
    package var deprecation: Deprecation?
    package var location: SourceLocation

    package var wireName: String { wire.name }
}
