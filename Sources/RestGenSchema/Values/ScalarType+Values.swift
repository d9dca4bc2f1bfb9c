import RestGenJSON

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

extension ScalarType {
    /// What a message says is expected.
    var phrase: String {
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
        case .file: "no value, since a file has no written form"
        }
    }

    /// The wire form of `node`, if it is a value of this type.
    package func value(of node: Node) -> JSONValue? {
        if self == .json { return node.isInvalid ? nil : node.json }
        guard let text = node.text, !node.isNull else { return nil }
        switch self {
        case .bool: return node.bool.map(JSONValue.bool)
        case .int, .int64: return node.number?.int64.map { .number(JSONNumber($0)) }
        case .double: return node.number.flatMap { $0.double == nil ? nil : .number($0) }
        case .decimal: return (node.number ?? JSONNumber(text: text)).flatMap { $0.decimal == nil ? nil : .number($0) }
        case .json, .file: return nil
        case .uuid: return UUID(uuidString: text).map { _ in .string(text.lowercased()) }
        case .datetime: return Timestamp(text).map { _ in .string(text) }
        case .date: return CalendarDate(text).map { _ in .string(text) }
        case .url: return URL(string: text).map { _ in .string(text) }
        case .data: return Data(base64Encoded: text).map { _ in .string(text) }
        // YAML lets a string go without quotes. JSON does not, so there `12` is a number.
        case .string: return node.plainText != nil && node.location.file.hasSuffix(".json") ? nil : .string(text)
        }
    }
}
