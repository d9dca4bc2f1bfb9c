import RestGenJSON

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// The built-in types, as a schema spells them, with all that the wire knows of each.
package enum ScalarType: String, CaseIterable, Sendable {
    case string, bool, int, int64, double, decimal, datetime, date, url, uuid, data, json, file

    /// What a message says is expected.
    package var phrase: String { facts.phrase }
    /// As JSON Schema names the kind of value; nil for any.
    package var jsonType: String? { facts.jsonType }
    /// The `format` of JSON Schema.
    package var format: String? { facts.format }
    package var isNumber: Bool { jsonType == "integer" || jsonType == "number" }

    private var facts: (jsonType: String?, format: String?, phrase: String) {
        switch self {
        case .string: ("string", nil, "a string")
        case .bool: ("boolean", nil, "true or false")
        case .int: ("integer", nil, "a whole number that fits 64 bits")
        case .int64: ("integer", "int64", "a whole number that fits 64 bits")
        case .double: ("number", "double", "a number")
        case .decimal: ("number", "decimal", "a number")
        case .datetime: ("string", "date-time", "a timestamp such as 2024-02-29T12:00:00Z")
        case .date: ("string", "date", "a date such as 2024-02-29")
        case .url: ("string", "uri-reference", "a URL")
        case .uuid: ("string", "uuid", "a UUID")
        case .data: ("string", nil, "base64 text")
        case .file: ("string", nil, "a file or base64 text")
        case .json: (nil, nil, "a value")
        }
    }

    /// The value in its usual spelling; nil if it is not of this type. With `isText`, any value may be a string.
    package func read(_ value: JSONValue, isText: Bool = false) -> JSONValue? {
        let text = value.string
        var number: JSONNumber? {
            value.number ?? (isText || self == .decimal ? text.flatMap(JSONNumber.init(loosely:)) : nil)
        }
        return switch self {
        case .json: value
        case .string: text == nil ? nil : value
        case .bool: (value.bool ?? (isText ? text.flatMap { Self.flags[$0.lowercased()] } : nil)).map(JSONValue.bool)
        case .int, .int64: number?.int64.map { .number(JSONNumber($0)) }
        case .double: number.flatMap { $0.double == nil ? nil : .number($0) }
        case .decimal: number.flatMap { $0.decimal == nil ? nil : .number($0) }
        case .datetime: text.flatMap(Self.strictTime).map(JSONValue.string)
        case .date: text.flatMap { CalendarDate($0) } == nil ? nil : value
        case .url: text.flatMap { URL(string: $0) }.map { .string($0.absoluteString) }
        case .uuid: text.flatMap { UUID(uuidString: $0) }.map { .string($0.uuidString.lowercased()) }
        case .data, .file: text.flatMap(Base64.data).map { .string($0.base64EncodedString()) }
        }
    }

    /// The text itself if it is RFC 3339; the same time in UTC if it has a space, a short offset or a leap second.
    private static func strictTime(_ text: String) -> String? {
        guard let time = Timestamp(text) else { return nil }
        let zone = text.dropFirst(19).drop { $0 == "." || $0.isNumber }
        let isStrict = !text.contains(" ") && !text.dropFirst(17).hasPrefix("60") && [1, 6].contains(zone.count)
        return isStrict ? text : time.description
    }

    private static let flags: [String: Bool] = ["true": true, "1": true, "on": true, "false": false, "0": false]
}
