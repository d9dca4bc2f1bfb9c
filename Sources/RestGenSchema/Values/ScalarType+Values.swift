import RestGenJSON

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

extension ScalarType {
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
