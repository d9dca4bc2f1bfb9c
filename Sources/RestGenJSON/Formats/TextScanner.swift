/// Reads the pieces that dates and times are made of. Each call gives nil or false if its piece is not next.
struct TextScanner {
    private let bytes: UnsafeBufferPointer<UInt8>
    private var position: Int = 0

    init(_ bytes: UnsafeBufferPointer<UInt8>) { self.bytes = bytes }

    var isAtEnd: Bool { position == bytes.count }

    mutating func skip(_ character: Unicode.Scalar) -> Bool {
        guard position < bytes.count, UInt32(bytes[position]) == character.value else { return false }
        position += 1
        return true
    }

    /// Skips text, in either case of its ASCII letters.
    mutating func skip(word: String) -> Bool {
        func folded(_ byte: UInt8) -> UInt8 { byte &- 0x41 < 26 ? byte | 0x20 : byte }
        guard bytes[position...].starts(with: word.utf8, by: { folded($0) == folded($1) }) else { return false }
        position += word.utf8.count
        return true
    }

    mutating func number(digits least: Int, to most: Int? = nil) -> Int? {
        var (value, length) = (0, 0)
        while length < most ?? least, let digit = digit() {
            value = value * 10 + digit
            length += 1
        }
        return length >= least ? value : nil
    }

    /// The digits after a decimal point, as microseconds. Finer digits are passed over.
    mutating func microseconds() -> Int? {
        var (value, weight) = (0, 100_000)
        let start = position
        while let digit = digit() {
            value += digit * weight
            weight /= 10
        }
        return position > start ? value : nil
    }

    mutating func calendarDate() -> CalendarDate? {
        guard let year = number(digits: 4), skip("-"), let month = number(digits: 2), skip("-"),
            let day = number(digits: 2)
        else { return nil }
        return CalendarDate(year: year, month: month, day: day)
    }

    /// `Z`, `+05:30`, `+0530` or `+05`, as seconds east of Greenwich.
    mutating func zoneOffset() -> Int? {
        if skip("Z") || skip("z") { return 0 }
        guard let sign = skip("+") ? 1 : skip("-") ? -1 : nil, let hours = number(digits: 2), hours < 24 else {
            return nil
        }
        let hasMinutes = skip(":") || (position < bytes.count && bytes[position] &- 0x30 < 10)
        guard let minutes = hasMinutes ? number(digits: 2) : 0, minutes < 60 else { return nil }
        return sign * (hours * 3600 + minutes * 60)
    }

    private mutating func digit() -> Int? {
        guard position < bytes.count, bytes[position] &- 0x30 < 10 else { return nil }
        position += 1
        return Int(bytes[position - 1] & 0x0F)
    }
}
