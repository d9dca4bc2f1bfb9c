extension JSONReader {
    /// Where the bytes between a string's quotes are.
    @usableFromInline
    package struct StringToken {
        @usableFromInline package let start: Int
        @usableFromInline package let end: Int
        @usableFromInline package let hasEscapes: Bool

        @inlinable
        init(start: Int, end: Int, hasEscapes: Bool) {
            (self.start, self.end, self.hasEscapes) = (start, end, hasEscapes)
        }
    }

    /// Reads the string that `peek()` has just found.
    @inline(__always)
    package mutating func string() throws -> String {
        let token = try stringToken()
        return try text(of: token)
    }

    /// Passes over the string that `peek()` has just found.
    @inlinable @inline(__always)
    package mutating func stringToken() throws -> StringToken {
        let (start, end) = (offset &+ 1, endOfPlainWords(from: offset &+ 1))
        guard end < count, bytes[end] == 0x22 else { return try stringToken(start: start, plainUntil: end) }
        offset = end &+ 1
        return StringToken(start: start, end: end, hasEscapes: false)
    }

    /// Passes over ASCII that needs no escape, eight bytes at a time. It stops short of the text's last seven.
    @inlinable @inline(__always)
    func endOfPlainWords(from start: Int) -> Int {
        var position = start
        let last = count &- 8
        while position <= last {
            let word = UInt64(littleEndian: word(at: position))
            let marks = ByteMarks.needingEscape(in: word) | (word & ByteMarks.highBits)
            if marks != 0 { return position &+ marks.trailingZeroBitCount &>> 3 }
            position &+= 8
        }
        return position
    }

    @usableFromInline
    mutating func stringToken(start: Int, plainUntil end: Int) throws -> StringToken {
        var (position, hasEscapes) = (end, false)
        while true {
            position = endOfPlainWords(from: position)
            guard position < count else { throw failure(at: position, "the text ends inside a string") }
            let byte = bytes[position]
            if byte == 0x22 {
                offset = position &+ 1
                return StringToken(start: start, end: position, hasEscapes: hasEscapes)
            } else if byte == 0x5C {
                hasEscapes = true
                position &+= try escapeLength(at: position)
            } else if byte >= 0x80 {
                position &+= try sequenceLength(at: position)
            } else if byte < 0x20 {
                throw failure(at: position, "a control character in a string must be escaped")
            } else {
                position &+= 1
            }
        }
    }

    package func rawBytes(of token: StringToken) -> UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(start: bytes + token.start, count: token.end &- token.start)
    }

    @inline(__always)
    package func text(of token: StringToken) throws -> String {
        token.hasEscapes ? try unescaped(token) : String(decoding: rawBytes(of: token), as: UTF8.self)
    }

    private func unescaped(_ token: StringToken) throws -> String {
        // No escape is shorter than the bytes that it stands for.
        try String(unsafeUninitializedCapacity: token.end - token.start) { output in
            var (position, length) = (token.start, 0)
            while position < token.end {
                let byte = bytes[position]
                if position &+ 8 <= token.end, ByteMarks.needingEscape(in: word(at: position)) == 0 {
                    UnsafeMutableRawBufferPointer(output).storeBytes(
                        of: word(at: position), toByteOffset: length, as: UInt64.self)
                    length &+= 8
                    position &+= 8
                } else if byte != 0x5C {
                    output[length] = byte
                    length &+= 1
                    position &+= 1
                } else if let plain = Self.plainByte(forEscape: bytes[position + 1]) {
                    output[length] = plain
                    length &+= 1
                    position &+= 2
                } else {
                    UTF8.encode(try scalar(at: &position, before: token.end)) {
                        output[length] = $0
                        length &+= 1
                    }
                }
            }
            return length
        }
    }

    private func scalar(at position: inout Int, before end: Int) throws -> Unicode.Scalar {
        let start = position
        var value = codeUnit(at: position) ?? 0
        position += 6
        if value & 0xFC00 == 0xD800, position < end, let low = codeUnit(at: position), low & 0xFC00 == 0xDC00 {
            value = 0x10000 + (value & 0x3FF) << 10 + low & 0x3FF
            position += 6
        }
        guard let scalar = Unicode.Scalar(value) else { throw failure(at: start, "half of a surrogate pair") }
        return scalar
    }

    /// The value of a `\uXXXX` escape, if one starts here.
    private func codeUnit(at position: Int) -> UInt32? {
        guard position + 6 <= count, bytes[position] == 0x5C, bytes[position + 1] == 0x75 else { return nil }
        var value: UInt32 = 0
        for index in position + 2..<position + 6 {
            let (digit, letter) = (bytes[index] &- 0x30, (bytes[index] | 0x20) &- 0x61)
            guard digit < 10 || letter < 6 else { return nil }
            value = value << 4 | UInt32(digit < 10 ? digit : letter + 10)
        }
        return value
    }

    private static func plainByte(forEscape letter: UInt8) -> UInt8? {
        switch letter {
        case 0x22, 0x5C, 0x2F: letter
        case 0x62: 0x08
        case 0x66: 0x0C
        case 0x6E: 0x0A
        case 0x72: 0x0D
        case 0x74: 0x09
        default: nil
        }
    }

    private func escapeLength(at position: Int) throws -> Int {
        if position + 1 < count, Self.plainByte(forEscape: bytes[position + 1]) != nil { return 2 }
        if codeUnit(at: position) != nil { return 6 }
        throw failure(at: position, "an unknown or unfinished escape")
    }

    /// The length of a well-formed UTF-8 sequence: not overlong, no surrogate, and within Unicode.
    private func sequenceLength(at position: Int) throws -> Int {
        let first = bytes[position]
        let length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4
        let lowest: UInt8 = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80
        let highest: UInt8 = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF
        guard first >= 0xC2, first <= 0xF4, position + length <= count,
            bytes[position + 1] >= lowest, bytes[position + 1] <= highest,
            length < 3 || bytes[position + 2] & 0xC0 == 0x80,
            length < 4 || bytes[position + 3] & 0xC0 == 0x80
        else { throw failure(at: position, "the text is not UTF-8") }
        return length
    }

    @inline(never)
    private func failure(at position: Int, _ reason: String) -> JSONSyntaxError {
        var reader = self
        reader.offset = position
        return reader.error(reason)
    }
}
