import Foundation

/// RFC 8259, written plainly and sharing no code with the reader.
struct JSONGrammar {
    /// How deep the arrays and objects nest.
    private(set) var depth: Int = 0
    /// Each number as it is written.
    private(set) var numbers: [String] = []
    /// Whether an escape is half of a surrogate pair, which the grammar allows and no `String` can hold.
    private(set) var hasLoneSurrogate: Bool = false
    private let bytes: [UInt8]
    private var position: Int = 0

    /// Nil unless the data is one JSON text in UTF-8, with or without a byte order mark.
    init?(_ data: Data) {
        bytes = Array(data)
        guard Data(data.text.utf8) == data else { return nil }
        _ = take("\u{FEFF}")
        guard value(level: 0), position == bytes.count else { return nil }
    }

    private mutating func value(level: Int) -> Bool {
        skipSpace()
        defer { skipSpace() }
        if take("[") { return entries(closer: "]", level: level + 1) }
        if take("{") { return entries(closer: "}", level: level + 1) }
        if take("\"") { return string() }
        return take("true") || take("false") || take("null") || number()
    }

    private mutating func entries(closer: String, level: Int) -> Bool {
        depth = max(depth, level)
        skipSpace()
        if take(closer) { return true }
        repeat {
            if closer == "}" {
                skipSpace()
                guard take("\""), string() else { return false }
                skipSpace()
                guard take(":") else { return false }
            }
            guard value(level: level) else { return false }
        } while take(",")
        return take(closer)
    }

    private mutating func string() -> Bool {
        var awaitsLow = false
        while position < bytes.count, bytes[position] >= 0x20 {
            var unit = Int(bytes[position])
            position += 1
            let isEnd = unit == 0x22
            if unit == 0x5C, run(of: "\"\\/bfnrt", atMost: 1) == 0 {
                guard take("u"), run(of: "0123456789abcdefABCDEF", atMost: 4) == 4 else { return false }
                unit = Int(String(decoding: bytes[position - 4..<position], as: UTF8.self), radix: 16) ?? 0
            }
            if awaitsLow != (unit & 0xFC00 == 0xDC00) { hasLoneSurrogate = true }
            awaitsLow = unit & 0xFC00 == 0xD800
            if isEnd { return true }
        }
        return false
    }

    private mutating func number() -> Bool {
        let (start, digits) = (position, "0123456789")
        _ = take("-")
        guard take("0") || run(of: digits) > 0 else { return false }
        if take("."), run(of: digits) == 0 { return false }
        if run(of: "eE", atMost: 1) == 1 {
            _ = run(of: "+-", atMost: 1)
            guard run(of: digits) > 0 else { return false }
        }
        numbers.append(String(decoding: bytes[start..<position], as: UTF8.self))
        return true
    }

    private mutating func skipSpace() { _ = run(of: " \t\r\n") }

    private mutating func run(of set: String, atMost limit: Int = .max) -> Int {
        let start = position
        while position < bytes.count, position - start < limit, set.utf8.contains(bytes[position]) { position += 1 }
        return position - start
    }

    private mutating func take(_ word: String) -> Bool {
        var end = position
        for byte in word.utf8 {
            guard end < bytes.count, bytes[end] == byte else { return false }
            end += 1
        }
        position = end
        return true
    }
}
