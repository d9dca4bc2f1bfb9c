import Foundation

/// A quick hash that is the same in every process, for ETags and fingerprints. It is not a secure one.
enum ContentHash {
    static func text(of data: Data) -> String {
        data.withUnsafeBytes { bytes in
            var (hash, position) = (UInt64(bytes.count), 0)
            while position < bytes.count {
                let isWord = position + 8 <= bytes.count
                let piece =
                    isWord
                    ? UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: position, as: UInt64.self))
                    : UInt64(bytes[position])
                hash = (hash ^ piece) &* 0x9E37_79B9_7F4A_7C15
                hash ^= hash >> 32
                position += isWord ? 8 : 1
            }
            return String(hash, radix: 16)
        }
    }

}
