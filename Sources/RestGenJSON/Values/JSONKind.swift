/// What a JSON value is, as its first byte tells.
package enum JSONKind: Sendable {
    case null, bool, number, string, array, object

    /// The kind as a message names it.
    package var phrase: String {
        switch self {
        case .null: "null"
        case .bool: "a boolean"
        case .number: "a number"
        case .string: "a string"
        case .array: "an array"
        case .object: "an object"
        }
    }
}
