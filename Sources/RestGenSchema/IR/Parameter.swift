import RestGenJSON

/// A query, header or cookie parameter. An optional one is left out when nil.
package struct Parameter: WireHolder, Sendable {
    /// A list in a header has the style `comma`.
    package var wire: Blueprint.Parameter
    package var name: String
    package var swiftName: String?
    package var type: TypeReference
    package var transform: TransformChain?
    /// In the wire form of `type` itself, as if there were no transformer. Never null.
    package var defaultValue: JSONValue?
    package var example: JSONValue?
    package var isSecret: Bool = false
    package var isCookie: Bool = false
    /// Whether a query keeps the reserved characters and the escapes of its value.
    package var allowsReserved: Bool = false
    /// What the server takes when it is left out, as a URL has it.
    package var assumed: String?
    package var doc: String?
    package var deprecation: Deprecation?
    package var location: SourceLocation

    package var wireName: String { wire.name }

    /// Servers use more than HTTP's tokens, such as `app:session`.
    package static func isCookieName(_ text: String) -> Bool {
        !text.isEmpty && !text.hasByte { $0 <= 0x20 || $0 >= 0x7F || ";,=".utf8.contains($0) }
    }
}
