import RestGenJSON

/// A query or header parameter. An optional one is left out when nil.
package struct Parameter: Sendable {
    package enum ListStyle: String, CaseIterable, Sendable {
        case `repeat`, comma, brackets, space, pipe
    }

    package var name: String
    package var swiftName: String?
    package var wireName: String
    package var type: TypeReference
    /// Always `comma` for a header.
    package var style: ListStyle = .repeat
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
}
