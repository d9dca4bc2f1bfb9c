/// The contents of one input file, as UTF-8 without a byte order mark.
package struct SourceText: Sendable {
    package let path: String
    package let bytes: [UInt8]

    /// Recognises UTF-16 by its byte order mark or, as YAML does, by a zero in the first character.
    package init(path: String, contents: [UInt8]) throws(Diagnostic) {
        self.path = path
        if contents.starts(with: [0xFF, 0xFE, 0, 0]) || contents.starts(with: [0, 0, 0xFE, 0xFF]) {
            throw Diagnostic(.error, "the file is UTF-32; save it as UTF-8", at: SourceLocation(file: path))
        } else if contents.starts(with: [0xEF, 0xBB, 0xBF]) {
            bytes = Array(contents[3...])
        } else if contents.starts(with: [0xFF, 0xFE]) || contents.starts(with: [0xFE, 0xFF]) {
            bytes = try Self.transcode(contents, from: 2, isBigEndian: contents[0] == 0xFE, path: path)
        } else if contents.count >= 2, (contents[0] == 0) != (contents[1] == 0) {
            bytes = try Self.transcode(contents, from: 0, isBigEndian: contents[0] == 0, path: path)
        } else {
            bytes = contents
        }
    }

    private static func transcode(
        _ contents: [UInt8], from start: Int, isBigEndian: Bool, path: String
    ) throws(Diagnostic) -> [UInt8] {
        let count = (contents.count - start) / 2
        var units = [UInt16](repeating: 0, count: count)
        units.withUnsafeMutableBytes { target in
            contents.withUnsafeBytes { source in
                target.copyMemory(from: UnsafeRawBufferPointer(rebasing: source[start..<start + 2 * count]))
            }
        }
        if isBigEndian != (UInt16(1).bigEndian == 1) { units = units.map(\.byteSwapped) }
        let text = String(decoding: units, as: UTF16.self)
        // Decoding repairs a lone surrogate silently, which would change the user's text.
        guard contents.count.isMultiple(of: 2), Array(text.utf16) == units else {
            throw Diagnostic(.error, "the file is not valid UTF-16; save it as UTF-8", at: SourceLocation(file: path))
        }
        return Array(text.utf8)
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
