#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A JSON number as it was written, so that no digit is lost. `1`, `1.0` and `1e0` are equal.
public struct JSONNumber: Sendable, CustomStringConvertible {
    /// The number in JSON's spelling.
    public let text: String

    package init(checkedText: String) { text = checkedText }

    /// Nil unless the whole text is a number as JSON spells them.
    public init?(text: String) {
        var copy = text
        let isNumber = copy.withUTF8 { bytes in
            var reader = JSONReader(UnsafeRawBufferPointer(bytes))
            guard let token = try? reader.numberToken() else { return false }
            return token.start == 0 && token.end == bytes.count
        }
        guard isNumber else { return nil }
        self.text = text
    }

    /// Reads a number from a string, where `+1`, `007` and `.5` are usual too.
    package init?(loosely text: String) {
        var rest = text.utf8[...]
        let sign = rest.first == UInt8(ascii: "-") ? "-" : ""
        if rest.first == UInt8(ascii: "-") || rest.first == UInt8(ascii: "+") { rest.removeFirst() }
        guard let first = rest.first, first &- 0x30 < 10 || first == UInt8(ascii: ".") else { return nil }
        rest = rest.drop { $0 == UInt8(ascii: "0") }
        let startsWithDigit = rest.first.map { $0 &- 0x30 < 10 } ?? false
        self.init(text: sign + (startsWithDigit ? "" : "0") + String(decoding: rest, as: UTF8.self))
    }

    /// A whole number.
    public init(_ value: some BinaryInteger) { text = String(value) }

    /// Nil for an infinity or NaN, which JSON cannot hold.
    public init?(_ value: Double) {
        guard value.isFinite else { return nil }
        let shortest = value.description
        text = shortest.hasSuffix(".0") ? String(shortest.dropLast(2)) : shortest
    }

    /// Nil for NaN.
    public init?(_ value: Decimal) { self.init(text: value.description) }

    /// The number, if it is whole and fits.
    public var int: Int? { int64.flatMap { Int(exactly: $0) } }

    /// The number, if it is whole and fits.
    public var int64: Int64? {
        if let plain = Int64(text) { return plain }
        let parts = NumberParts(text)
        if parts.digits.isEmpty { return 0 }
        guard (0...19).contains(parts.exponent) else { return nil }
        return Int64(parts.signedDigits + String(repeating: "0", count: parts.exponent))
    }

    /// The nearest `Double`; nil if the number is too large for one.
    public var double: Double? { Double(text).flatMap { $0.isFinite ? $0 : nil } }

    /// The number to 38 digits, never through `Double`; nil if it is beyond the range of `Decimal`.
    public var decimal: Decimal? {
        var parts = NumberParts(text)
        if parts.digits.isEmpty { return 0 }
        let excess = max(0, parts.digits.count - 38)
        parts.digits.removeLast(excess)
        parts.exponent += excess
        guard (-128...127).contains(parts.exponent), let whole = Decimal(string: parts.signedDigits) else { return nil }
        let value = Decimal(sign: parts.isNegative ? .minus : .plus, exponent: parts.exponent, significand: abs(whole))
        return value.isNaN ? nil : value
    }

    public var description: String { text }
}

extension JSONNumber: Hashable, Comparable {
    public static func == (left: JSONNumber, right: JSONNumber) -> Bool {
        left.text == right.text || NumberParts(left.text) == NumberParts(right.text)
    }

    public static func < (left: JSONNumber, right: JSONNumber) -> Bool {
        if let left = Int64(left.text), let right = Int64(right.text) { return left < right }
        return NumberParts(left.text) < NumberParts(right.text)
    }

    public func hash(into hasher: inout Hasher) { hasher.combine(NumberParts(text)) }
}
