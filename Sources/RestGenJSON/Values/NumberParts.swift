/// A number as `digits` times ten to the `exponent`, in the one form that all its spellings share.
struct NumberParts: Hashable, Comparable {
    var isNegative: Bool = false
    /// ASCII digits with no zero at either end; empty for zero.
    var digits: [UInt8] = []
    var exponent: Int = 0

    /// Written exponents are clamped to this, which is far beyond any Swift number and cannot overflow.
    private static let exponentLimit: Int = 100_000_000

    init(_ text: String) {
        var isInFraction = false
        var isInExponent = false
        var exponentSign = 1
        var written = 0
        for byte in text.utf8 {
            switch byte {
            case UInt8(ascii: "-"): if isInExponent { exponentSign = -1 } else { isNegative = true }
            case UInt8(ascii: "+"): break
            case UInt8(ascii: "."): isInFraction = true
            case UInt8(ascii: "e"), UInt8(ascii: "E"): isInExponent = true
            case _ where isInExponent: written = min(written * 10 + Int(byte & 0x0F), Self.exponentLimit)
            default:
                if isInFraction { exponent -= 1 }
                if byte != UInt8(ascii: "0") || !digits.isEmpty { digits.append(byte) }
            }
        }
        exponent += exponentSign * written
        while digits.last == UInt8(ascii: "0") {
            digits.removeLast()
            exponent += 1
        }
        if digits.isEmpty { (isNegative, exponent) = (false, 0) }
    }

    var signedDigits: String { (isNegative ? "-" : "") + String(decoding: digits, as: UTF8.self) }

    static func < (left: NumberParts, right: NumberParts) -> Bool {
        guard left.isNegative == right.isNegative else { return left.isNegative }
        return left.isNegative ? right.isNearerZero(than: left) : left.isNearerZero(than: right)
    }

    private func isNearerZero(than other: NumberParts) -> Bool {
        if digits.isEmpty || other.digits.isEmpty { return !other.digits.isEmpty }
        let (magnitude, otherMagnitude) = (digits.count + exponent, other.digits.count + other.exponent)
        return magnitude == otherMagnitude ? digits.lexicographicallyPrecedes(other.digits) : magnitude < otherMagnitude
    }
}
