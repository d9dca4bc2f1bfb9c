/// A pull reader over UTF-8 bytes, which must outlive it. It checks everything that it passes over.
///
/// Bytes are compared with numeric literals, since `UInt8(ascii:)` is a call in a debug build and the build
/// plugin's tool is one. What the runtime calls for each member of an object is inlinable.
@usableFromInline
package struct JSONReader {
    @usableFromInline package let bytes: UnsafePointer<UInt8>
    @usableFromInline package let count: Int
    /// The next byte to read. After `peek()` it is the first byte of the value.
    @usableFromInline package var offset: Int = 0
    /// How many arrays and objects are open. Whoever rewinds `offset` restores this too.
    @usableFromInline package var depth: Int = 0

    package init(_ buffer: UnsafeRawBufferPointer) {
        let empty: StaticString = ""
        bytes = buffer.baseAddress?.assumingMemoryBound(to: UInt8.self) ?? empty.utf8Start
        count = buffer.count
        if count >= 3, bytes[0] == 0xEF, bytes[1] == 0xBB, bytes[2] == 0xBF { offset = 3 }
    }

    /// The next byte that is not white space, without consuming it; zero at the end.
    @inlinable @inline(__always)
    package mutating func nextByte() -> UInt8 {
        while offset < count {
            let byte = bytes[offset]
            if byte > 0x20 || (byte != 0x20 && byte != 0x0A && byte != 0x0D && byte != 0x09) { return byte }
            offset &+= 1
        }
        return 0
    }

    /// The kind of the next value.
    @inline(__always)
    package mutating func peek() throws -> JSONKind {
        let byte = nextByte()
        if byte == 0x22 { return .string }
        if byte &- 0x30 < 10 || byte == 0x2D { return .number }
        if byte == 0x7B { return .object }
        if byte == 0x5B { return .array }
        if byte == 0x74 || byte == 0x66 { return .bool }
        if byte == 0x6E { return .null }
        throw expected("a value")
    }

    /// Consumes a `null` if one is next.
    @inline(__always)
    package mutating func skipNull() throws -> Bool {
        guard nextByte() == 0x6E else { return false }
        try literal("null")
        return true
    }

    package mutating func bool() throws -> Bool {
        let value = nextByte() == 0x74
        try literal(value ? "true" : "false")
        return value
    }

    /// Enters the array or object that `peek()` has just found.
    @inline(__always)
    package mutating func open() throws {
        guard depth < Nesting.limit else { throw error(Nesting.TooDeep().description) }
        depth &+= 1
        offset &+= 1
    }

    /// Moves to the next item of an open array; at its end, leaves it and gives false.
    @inlinable @inline(__always)
    package mutating func nextItem(isFirst: Bool) throws -> Bool {
        try advance(closer: 0x5D, isFirst: isFirst)
    }

    /// Moves to the key of the next member of an open object; at its end, leaves it and gives false.
    @inlinable @inline(__always)
    package mutating func nextMember(isFirst: Bool) throws -> Bool {
        try advance(closer: 0x7D, isFirst: isFirst)
    }

    /// Reads the key that `nextMember` has moved to, and its colon.
    @inlinable @inline(__always)
    package mutating func key() throws -> StringToken {
        guard nextByte() == 0x22 else { throw expected("a key in double quotes") }
        let token = try stringToken()
        try colon()
        return token
    }

    @inlinable @inline(__always)
    package mutating func colon() throws {
        guard nextByte() == 0x3A else { throw expected("':'") }
        offset &+= 1
    }

    /// Checks that nothing but white space is left.
    package mutating func finish() throws {
        _ = nextByte()
        guard offset == count else { throw error("there is more text after the value") }
    }

    @inlinable @inline(__always)
    mutating func advance(closer: UInt8, isFirst: Bool) throws -> Bool {
        let byte = nextByte()
        if byte == closer {
            offset &+= 1
            depth &-= 1
            return false
        }
        if !isFirst {
            guard byte == 0x2C else { throw expected(closer == 0x5D ? "',' or ']'" : "',' or '}'") }
            offset &+= 1
        }
        return true
    }

    @inline(__always)
    mutating func literal(_ word: StaticString) throws {
        let length = word.utf8CodeUnitCount
        guard matches(word.utf8Start, count: length, at: offset) else { throw expected("a value") }
        offset &+= length
    }

    /// Whether the text holds exactly these bytes at `start`.
    @inlinable @inline(__always)
    package func matches(_ other: UnsafePointer<UInt8>, count length: Int, at start: Int) -> Bool {
        guard length <= count &- start else { return false }
        var index = 0
        if length >= 8 {
            // The last eight bytes overlap those before them.
            while true {
                let next = index < length &- 8 ? index : length &- 8
                let theirs = UnsafeRawPointer(other + next).loadUnaligned(as: UInt64.self)
                guard word(at: start &+ next) == theirs else { return false }
                if next == length &- 8 { return true }
                index &+= 8
            }
        }
        while index < length {
            guard bytes[start &+ index] == other[index] else { return false }
            index &+= 1
        }
        return true
    }

    @inlinable @inline(__always)
    func word(at position: Int) -> UInt64 {
        UnsafeRawPointer(bytes + position).loadUnaligned(as: UInt64.self)
    }

    @usableFromInline @inline(never)
    func expected(_ what: String) -> JSONSyntaxError {
        error(offset < count ? "expected \(what)" : "expected \(what), but the text ends")
    }

    @inline(never)
    func error(_ reason: String) -> JSONSyntaxError {
        var (line, column) = (1, 1)
        for byte in UnsafeBufferPointer(start: bytes, count: min(offset, count)) {
            if byte == 0x0A {
                (line, column) = (line + 1, 1)
            } else if byte & 0xC0 != 0x80 {
                column += 1
            }
        }
        return JSONSyntaxError(reason: reason, line: line, column: column, offset: offset)
    }
}
