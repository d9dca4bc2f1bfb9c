/// Percent-escapes, read and written.
enum URLText {
    /// A `%` that starts no escape stands for itself, as it does on most servers.
    static func decoded(
        _ bytes: some Collection<UInt8>, plusIsSpace: Bool = false, only isEscaped: (UInt8) -> Bool = { _ in true }
    ) -> String {
        guard bytes.contains(where: { $0 == 0x25 || (plusIsSpace && $0 == 0x2B) }) else {
            return String(decoding: bytes, as: UTF8.self)
        }
        let input = Array(bytes)
        var (output, position) = ([UInt8](), 0)
        while position < input.count {
            if input[position] == 0x25, position + 2 < input.count, let high = digit(input[position + 1]),
                let low = digit(input[position + 2]), isEscaped(high << 4 | low)
            {
                output.append(high << 4 | low)
                position += 3
            } else {
                output.append(plusIsSpace && input[position] == 0x2B ? 0x20 : input[position])
                position += 1
            }
        }
        return String(decoding: output, as: UTF8.self)
    }

    /// The segments of a path, split first and then unescaped. A last slash adds none.
    static func segments(of path: String) -> [String] {
        var path = path
        return path.withUTF8 { bytes in
            var pieces = bytes.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false).dropFirst()
            if pieces.last?.isEmpty == true { pieces.removeLast() }
            return pieces.map { decoded(UnsafeBufferPointer(rebasing: $0)) }
        }
    }

    private static func digit(_ byte: UInt8) -> UInt8? { Character(Unicode.Scalar(byte)).hexDigitValue.map(UInt8.init) }
}
