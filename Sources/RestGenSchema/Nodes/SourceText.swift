#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// The contents of one input file, as UTF-8 without a byte order mark.
package struct SourceText: Sendable {
    package let path: String
    package let bytes: [UInt8]

    /// Takes UTF-8, or UTF-16 with its byte order mark. Whoever parses UTF-8 tells where it is malformed.
    package init(path: String, contents: [UInt8]) throws(Diagnostic) {
        let isUTF8 = contents.first ?? 0 < 0xFE
        guard let utf8 = isUTF8 ? contents : String(bytes: contents, encoding: .utf16).map({ Array($0.utf8) }) else {
            throw Diagnostic(.error, "the file is not valid UTF-16; save it as UTF-8", at: SourceLocation(file: path))
        }
        (self.path, bytes) = (path, utf8.starts(with: "\u{FEFF}".utf8) ? Array(utf8[3...]) : utf8)
    }

    /// The offset at which each line starts.
    func lineStarts() -> [Int] { Self.lineStarts(in: bytes, count: bytes.count) }

    private static func lineStarts(in bytes: UnsafePointer<UInt8>, count: Int) -> [Int] {
        var starts = [0]
        var offset = 0
        while offset < count {
            let byte = bytes[offset]
            offset &+= 1
            if byte > 0x0D { continue }
            if byte == 0x0A || (byte == 0x0D && (offset == count || bytes[offset] != 0x0A)) { starts.append(offset) }
        }
        return starts
    }

    package func location(at offset: Int) -> SourceLocation {
        bytes.withUnsafeBufferPointer { buffer in
            guard let base = buffer.baseAddress else { return SourceLocation(file: path) }
            var counter = PositionCounter(path: path, bytes: base, count: buffer.count)
            return counter.location(at: offset)
        }
    }

    /// The text from `start` to the end of its line.
    func line(startingAt start: Int) -> String {
        String(decoding: bytes[start...].prefix { $0 != 0x0A && $0 != 0x0D }, as: UTF8.self)
    }
}
