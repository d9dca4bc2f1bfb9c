/// The built-in types, as a schema spells them.
package enum ScalarType: String, CaseIterable, Sendable {
    case string, bool, int, int64, double, decimal, datetime, date, url, uuid, data, json, file

    /// What a message says is expected.
    package var phrase: String {
        switch self {
        case .string: "a string"
        case .bool: "true or false"
        case .int, .int64: "a whole number that fits 64 bits"
        case .double, .decimal: "a number"
        case .datetime: "a timestamp such as 2024-02-29T12:00:00Z"
        case .date: "a date such as 2024-02-29"
        case .url: "a URL"
        case .uuid: "a UUID"
        case .data: "base64 text"
        case .json: "a value"
        case .file: "a file or base64 text"
        }
    }
}
