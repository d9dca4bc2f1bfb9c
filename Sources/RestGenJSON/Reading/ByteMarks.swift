/// Tests on eight bytes at once. A result has the high bit set in the first byte that passes, and is zero if none does.
@usableFromInline
enum ByteMarks {
    @inlinable @inline(__always)
    static var highBits: UInt64 { 0x8080_8080_8080_8080 }

    /// Marks a quote, a backslash or a control character.
    @inlinable @inline(__always)
    static func needingEscape(in word: UInt64) -> UInt64 {
        // Flipping one bit makes a quote the byte that follows the control characters.
        let quotesAndControls = (word ^ 0x0202_0202_0202_0202) &- 0x2121_2121_2121_2121
        let backslashes = (word ^ 0x5C5C_5C5C_5C5C_5C5C) &- 0x0101_0101_0101_0101
        return (quotesAndControls | backslashes) & ~word & highBits
    }
}
