import Foundation

/// A quick hash that is the same in every process, for ETags and fingerprints. It is not a secure one.
enum ContentHash {
    /// Fingerprints are stored, so this cannot change.
    static func text(of data: Data) -> String { data.withUnsafeBytes { text(of: $0, from: UInt64($0.count)) } }

    /// Another, which is quicker on a long text: a processor works on its four strands at once.
    static func text(ofBody data: Data) -> String {
        data.withUnsafeBytes { bytes in
            var (first, second, third, fourth): (UInt64, UInt64, UInt64, UInt64) = (0, 0, 0, 0)
            var position = 0
            while position &+ 32 <= bytes.count {
                first = mix(first, word(bytes, position))
                second = mix(second, word(bytes, position &+ 8))
                third = mix(third, word(bytes, position &+ 16))
                fourth = mix(fourth, word(bytes, position &+ 24))
                position &+= 32
            }
            let hash = mix(mix(mix(mix(UInt64(bytes.count), first), second), third), fourth)
            return text(of: UnsafeRawBufferPointer(rebasing: bytes[position...]), from: hash)
        }
    }

    private static func text(of bytes: UnsafeRawBufferPointer, from start: UInt64) -> String {
        var (hash, position) = (start, 0)
        while position < bytes.count {
            let isWord = position + 8 <= bytes.count
            hash = mix(hash, isWord ? word(bytes, position) : UInt64(bytes[position]))
            position += isWord ? 8 : 1
        }
        return String(hash, radix: 16)
    }

    private static func word(_ bytes: UnsafeRawBufferPointer, _ position: Int) -> UInt64 {
        UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: position, as: UInt64.self))
    }

    private static func mix(_ hash: UInt64, _ piece: UInt64) -> UInt64 {
        let product = (hash ^ piece) &* 0x9E37_79B9_7F4A_7C15
        return product ^ product >> 32
    }
}
