/// An HTTP method. One that has no constant here is written as a string, such as `"PROPFIND"`.
public struct RESTMethod: RawRepresentable, Hashable, Sendable, ExpressibleByStringLiteral, CustomStringConvertible {
    /// The name in upper case.
    public let rawValue: String

    /// Takes a name in any letter case.
    public init(rawValue: String) { self.rawValue = rawValue.uppercased() }

    public init(stringLiteral value: String) { self.init(rawValue: value) }

    public static let get: RESTMethod = "GET"
    public static let head: RESTMethod = "HEAD"
    public static let post: RESTMethod = "POST"
    public static let put: RESTMethod = "PUT"
    public static let patch: RESTMethod = "PATCH"
    public static let delete: RESTMethod = "DELETE"
    public static let options: RESTMethod = "OPTIONS"
    public static let query: RESTMethod = "QUERY"

    /// Whether HTTP defines a repeated request to have the effect of one.
    public var isIdempotent: Bool {
        ["GET", "HEAD", "PUT", "DELETE", "OPTIONS", "TRACE", "QUERY"].contains(rawValue)
    }

    public var description: String { rawValue }
}
