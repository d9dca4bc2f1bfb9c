import RestGenJSON

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A transformer that needs no Swift of the user's: it turns one JSON spelling of a value into its plain one and back.
package enum Codec: Hashable, Sendable {
    package struct Pair: Hashable, Sendable {
        package var wire: JSONValue
        package var value: JSONValue

        package init(wire: JSONValue, value: JSONValue) { (self.wire, self.value) = (wire, value) }
    }

    case epochSeconds, epochMilliseconds, decimalString, intString, doubleString, intBool, commaList, emptyAsNull,
        base64url
    /// A `date` in a format.
    case day(format: String)
    /// A `datetime` in a format.
    case instant(format: String)
    case table([Pair])

    /// The built-in transformers, which take no argument, by their names.
    package static let named: [(name: String, codec: Codec)] = [
        ("epochSeconds", .epochSeconds), ("epochMilliseconds", .epochMilliseconds), ("decimalString", .decimalString),
        ("intString", .intString), ("doubleString", .doubleString), ("intBool", .intBool), ("commaList", .commaList),
        ("emptyAsNull", .emptyAsNull), ("base64url", .base64url),
    ]

    /// Nil if the codec cannot read it.
    package func read(_ wire: JSONValue) -> JSONValue? {
        switch self {
        case .epochSeconds: wire.double.flatMap(Self.instant)
        case .epochMilliseconds: wire.double.flatMap { Self.instant($0 / 1000) }
        case .decimalString: (wire.number ?? Self.number(in: wire)).flatMap { $0.decimal == nil ? nil : .number($0) }
        case .intString: wire.string.flatMap { Int64($0) }.map { .number(JSONNumber($0)) }
        case .doubleString: Self.number(in: wire).flatMap { $0.double == nil ? nil : .number($0) }
        case .intBool: wire.int == 0 || wire.int == 1 ? .bool(wire.int == 1) : nil
        case .emptyAsNull: wire.string == "" ? .null : wire
        case .commaList:
            wire.string.map {
                .array($0.split(separator: ",", omittingEmptySubsequences: $0.isEmpty).map { .string(String($0)) })
            }
        case .base64url: wire.string.flatMap(Base64.data).map { .string($0.base64EncodedString()) }
        case .day(let format):
            wire.string.flatMap { try? DatePattern(format).day(from: $0) }.map { .string($0.description) }
        case .instant(let format):
            wire.string.flatMap { try? DatePattern(format).timestamp(from: $0) }.map { .string($0.description) }
        case .table(let pairs): pairs.first { $0.wire == wire }?.value
        }
    }

    /// Nil if the codec has no spelling for it.
    package func write(_ plain: JSONValue) -> JSONValue? {
        let seconds = { plain.string.flatMap { Timestamp($0) }?.date.timeIntervalSince1970 }
        return switch self {
        case .epochSeconds: seconds().map { .number(JSONNumber(Int64($0.rounded(.down)))) }
        case .epochMilliseconds: seconds().map { .number(JSONNumber(Int64(($0 * 1000).rounded()))) }
        case .decimalString, .intString, .doubleString: (plain.number?.text ?? plain.string).map(JSONValue.string)
        case .intBool: plain.bool.map { $0 ? 1 : 0 }
        case .emptyAsNull: plain.isNull ? "" : plain
        case .commaList: plain.array.map { .string($0.map { $0.string ?? $0.description }.joined(separator: ",")) }
        case .base64url: plain.string.flatMap(Base64.data).map { .string(Base64.urlText(for: $0)) }
        case .day(let format):
            plain.string.flatMap { CalendarDate($0) }.flatMap { try? .string(DatePattern(format).text(for: $0)) }
        case .instant(let format):
            plain.string.flatMap { Timestamp($0) }.flatMap { try? .string(DatePattern(format).text(for: $0)) }
        case .table(let pairs): pairs.first { $0.value == plain }?.wire
        }
    }

    private static func number(in wire: JSONValue) -> JSONNumber? { wire.string.flatMap(JSONNumber.init(loosely:)) }

    private static func instant(_ seconds: Double) -> JSONValue? {
        Timestamp(Date(timeIntervalSince1970: seconds)).map { .string($0.description) }
    }
}
