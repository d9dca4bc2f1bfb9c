#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A growing buffer of JSON text. The caller supplies the punctuation.
package struct JSONWriter: ~Copyable {
    private var storage: UnsafeMutablePointer<UInt8>
    private var capacity: Int = 512
    /// The bytes written so far. Lowering it takes bytes back.
    package var count: Int = 0

    package init() { storage = .allocate(capacity: capacity) }

    deinit { storage.deallocate() }

    /// What has been written; valid until the next write.
    package var bytes: UnsafeMutableBufferPointer<UInt8> { UnsafeMutableBufferPointer(start: storage, count: count) }
    package var data: Data { Data(bytes: storage, count: count) }
    package var text: String { String(decoding: bytes, as: UTF8.self) }

    @inline(__always)
    package mutating func byte(_ byte: UInt8) {
        reserve(1)
        storage[count] = byte
        count &+= 1
    }

    @inline(__always)
    package mutating func raw(_ start: UnsafePointer<UInt8>, count length: Int) {
        reserve(length)
        (storage + count).initialize(from: start, count: length)
        count &+= length
    }

    @inline(__always)
    package mutating func literal(_ text: StaticString) { raw(text.utf8Start, count: text.utf8CodeUnitCount) }

    package mutating func raw(_ text: String) {
        var text = text
        text.withUTF8 { if let start = $0.baseAddress { raw(start, count: $0.count) } }
    }

    /// Ends an array or object whose every entry was followed by a comma.
    @inline(__always)
    package mutating func close(_ closer: UInt8) {
        if count > 0, storage[count &- 1] == UInt8(ascii: ",") { count &-= 1 }
        byte(closer)
    }

    @inline(__always)
    package mutating func bool(_ value: Bool) { literal(value ? "true" : "false") }

    package mutating func integer(_ value: Int64) {
        if value < 0 { byte(UInt8(ascii: "-")) }
        var length = 1
        var rest = value.magnitude
        while rest >= 10 {
            rest /= 10
            length &+= 1
        }
        digits(value.magnitude, width: length)
    }

    /// The last `width` digits of `value`, with zeros in front.
    @inline(__always)
    package mutating func digits(_ value: UInt64, width: Int) {
        reserve(width)
        var (rest, position) = (value, count &+ width)
        while position > count {
            position &-= 1
            storage[position] = UInt8(truncatingIfNeeded: rest % 10) &+ 0x30
            rest /= 10
        }
        count &+= width
    }

    package mutating func string(_ text: String) {
        var text = text
        byte(0x22)
        text.withUTF8 { if let start = $0.baseAddress { escape(start, count: $0.count) } }
        byte(0x22)
    }

    private mutating func escape(_ source: UnsafePointer<UInt8>, count length: Int) {
        var (runStart, position) = (0, 0)
        while position < length {
            if position &+ 8 <= length {
                let word = UnsafeRawPointer(source + position).loadUnaligned(as: UInt64.self)
                let marks = ByteMarks.needingEscape(in: UInt64(littleEndian: word))
                position &+= marks.trailingZeroBitCount &>> 3
                if marks == 0 { continue }
            }
            let byte = source[position]
            position &+= 1
            guard byte < 0x20 || byte == 0x22 || byte == 0x5C else { continue }
            raw(source + runStart, count: position &- 1 &- runStart)
            escape(byte)
            runStart = position
        }
        raw(source + runStart, count: length &- runStart)
    }

    private mutating func escape(_ special: UInt8) {
        switch special {
        case 0x22: literal("\\\"")
        case 0x5C: literal("\\\\")
        case 0x0A: literal("\\n")
        case 0x0D: literal("\\r")
        case 0x09: literal("\\t")
        default:
            literal(special < 0x10 ? "\\u000" : "\\u001")
            raw(String(special & 0x0F, radix: 16))
        }
    }

    @inline(__always)
    private mutating func reserve(_ extra: Int) {
        if extra > capacity &- count { grow(toHold: count + extra) }
    }

    @inline(never)
    private mutating func grow(toHold needed: Int) {
        capacity = max(needed, capacity * (capacity < 1 << 15 ? 8 : 2))
        let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: capacity)
        larger.initialize(from: storage, count: count)
        storage.deallocate()
        storage = larger
    }
}
