extension JSONReader {
    /// Where a number is, and its digits as an integer where they fit one.
    package struct NumberToken {
        package let start: Int
        package let end: Int
        /// All digits, without the point. It means something only if `isShort`.
        let digits: Int64
        let fractionLength: Int
        /// At most 18 digits and no exponent.
        let isShort: Bool
    }

    /// Passes over the number that `peek()` has just found.
    @inline(__always)
    package mutating func numberToken() throws -> NumberToken {
        let start = offset
        let isNegative = offset < count && bytes[offset] == 0x2D
        if isNegative { offset &+= 1 }
        var digits: Int64 = 0
        let wholeLength = try digitRun(into: &digits)
        if wholeLength > 1, bytes[offset &- wholeLength] == 0x30 { throw error("a number cannot begin with 0") }
        var fractionLength = 0
        if offset < count, bytes[offset] == 0x2E {
            offset &+= 1
            fractionLength = try digitRun(into: &digits)
        }
        var isShort = wholeLength &+ fractionLength <= 18
        if offset < count, bytes[offset] | 0x20 == 0x65 {
            offset &+= 1
            if offset < count, bytes[offset] == 0x2B || bytes[offset] == 0x2D { offset &+= 1 }
            _ = try digitRun(into: &digits)
            isShort = false
        }
        return NumberToken(
            start: start, end: offset, digits: isNegative ? 0 &- digits : digits, fractionLength: fractionLength,
            isShort: isShort)
    }

    package func number(of token: NumberToken) -> JSONNumber {
        let text = UnsafeBufferPointer(start: bytes + token.start, count: token.end - token.start)
        return JSONNumber(checkedText: String(decoding: text, as: UTF8.self))
    }

    @inline(__always)
    package func int64(of token: NumberToken) -> Int64? {
        token.isShort && token.fractionLength == 0 ? token.digits : number(of: token).int64
    }

    @inline(__always)
    package func double(of token: NumberToken) -> Double? {
        guard token.isShort, token.digits != 0, token.digits.magnitude < 1 << 53 else {
            return number(of: token).double
        }
        // Both operands are exact, so the one rounding of the division gives the nearest Double.
        var scale: Double = 1
        for _ in 0..<token.fractionLength { scale *= 10 }
        return Double(token.digits) / scale
    }

    @inline(__always)
    private mutating func digitRun(into value: inout Int64) throws -> Int {
        let start = offset
        var position = start
        while position < count, bytes[position] &- 0x30 < 10 {
            value = value &* 10 &+ Int64(bytes[position] &- 0x30)
            position &+= 1
        }
        offset = position
        guard position > start else { throw expected("a digit") }
        return position &- start
    }
}
