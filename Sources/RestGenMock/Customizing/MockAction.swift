/// The name of a route: a standard action, or any other as a string.
public struct MockAction: Hashable, Sendable, ExpressibleByStringLiteral {
    let name: String

    /// The route of this name in the schema.
    public init(_ name: String) { self.name = name }

    public init(stringLiteral name: String) { self.name = name }

    /// Also stands for the resource's nested lists.
    public static let list: MockAction = "list"
    public static let get: MockAction = "get"
    /// Also stands for the resource's nested creates.
    public static let create: MockAction = "create"
    public static let update: MockAction = "update"
    public static let delete: MockAction = "delete"
    public static let replace: MockAction = "replace"
    public static let exists: MockAction = "exists"
}
