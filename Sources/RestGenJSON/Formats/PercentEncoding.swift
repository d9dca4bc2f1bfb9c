/// The escapes of URLs and forms.
///
/// Foundation's calls refuse a whole text for one stray `%`, and `URLComponents` leaves `+` in a query as it is, which
/// servers read as a space.
package enum PercentEncoding {
    package static func isUnreserved(_ byte: UInt8) -> Bool {
        switch byte {
        case 0x30...0x39, 0x41...0x5A, 0x61...0x7A, 0x2D, 0x2E, 0x5F, 0x7E: true
        default: false
        }
    }

    /// Escapes all that could mean something in a URL, but for the characters of `kept`.
    package static func escape(_ text: String, keeping kept: String) -> String {
        escape(text) { bytes, index in kept.utf8.contains(bytes[index]) }
    }

    package static func escape(_ text: String) -> String { escape(text) { _, _ in false } }

    /// Escapes only what a path or query cannot hold, and keeps the escapes that are there.
    package static func complete(_ text: String) -> String {
        escape(text) { bytes, index in "/?:@!$&'()*+,;=".utf8.contains(bytes[index]) || escaped(bytes, at: index) != nil
        }
    }

    /// A `%` that starts no escape stands for itself, as it does on most servers.
    package static func decoded(
        _ text: some Collection<UInt8>, plusIsSpace: Bool = false, only isEscaped: (UInt8) -> Bool = { _ in true }
    ) -> String {
        guard text.contains(where: { $0 == 0x25 || (plusIsSpace && $0 == 0x2B) }) else {
            return String(decoding: text, as: UTF8.self)
        }
        let bytes = Array(text)
        var (output, index) = ([UInt8](), 0)
        while index < bytes.count {
            let byte = escaped(bytes, at: index).flatMap { isEscaped($0) ? $0 : nil }
            output.append(byte ?? (plusIsSpace && bytes[index] == 0x2B ? 0x20 : bytes[index]))
            index += byte == nil ? 1 : 3
        }
        return String(decoding: output, as: UTF8.self)
    }

    /// The segments of a path, split first and then unescaped. A last slash adds none.
    package static func segments(of path: String) -> [String] {
        var path = path
        return path.withUTF8 { bytes in
            var pieces = bytes.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).dropFirst()
            if pieces.last?.isEmpty == true { pieces.removeLast() }
            return pieces.map { decoded(UnsafeBufferPointer(rebasing: $0)) }
        }
    }

    private static func escape(_ text: String, unless isKept: ([UInt8], Int) -> Bool) -> String {
        let bytes = Array(text.utf8)
        var output: [UInt8] = []
        for (index, byte) in bytes.enumerated() {
            if isUnreserved(byte) || isKept(bytes, index) {
                output.append(byte)
            } else {
                output += [0x25] + [byte >> 4, byte & 0x0F].map { $0 < 10 ? 0x30 + $0 : 0x37 + $0 }
            }
        }
        return String(decoding: output, as: UTF8.self)
    }

    /// The byte that an escape at `index` stands for.
    private static func escaped(_ bytes: [UInt8], at index: Int) -> UInt8? {
        func digit(_ byte: UInt8) -> Int? { Character(Unicode.Scalar(byte)).hexDigitValue }
        guard bytes[index] == 0x25, index + 2 < bytes.count, let high = digit(bytes[index + 1]),
            let low = digit(bytes[index + 2])
        else { return nil }
        return UInt8(high << 4 | low)
    }
}
