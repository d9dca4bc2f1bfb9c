import Foundation
import RestGenBlueprint
import RestGenRuntime

extension ScalarType {
    /// The value in its usual spelling; nil if it is not of this type.
    func accepting(_ value: JSONValue, isText: Bool) -> JSONValue? {
        let text = value.string
        let number = value.number ?? (isText || self == .decimal ? text.flatMap(JSONNumber.init(loosely:)) : nil)
        return switch self {
        case .json: value
        case .string: text == nil ? nil : value
        case .bool: (value.bool ?? (isText ? text.flatMap { Self.flags[$0.lowercased()] } : nil)).map(JSONValue.bool)
        case .int, .int64: number?.int64.map { .number(JSONNumber($0)) }
        case .double: number?.double == nil ? nil : number.map(JSONValue.number)
        case .decimal: number?.decimal == nil ? nil : number.map(JSONValue.number)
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
