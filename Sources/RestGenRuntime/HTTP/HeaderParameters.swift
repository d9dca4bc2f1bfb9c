import Foundation

/// The `; name=value` pairs that follow the value of a header such as `Content-Type` or `Link`.
///
/// It reads bytes, since a combining mark would make one `Character` with the quote or the `=` before it.
package struct HeaderParameters {
    private var values: [String: String] = [:]

    package init(_ text: String) { self.init(bytes: text.utf8) }

    init(bytes: some Sequence<UInt8>) {
        var name: String?
        var piece: [UInt8] = []
        // How much of `piece` is left once the blanks after it are dropped. Quoted ones stay.
        var length = 0
        var (isQuoted, isEscaped) = (false, false)
        func take() -> String {
            defer { (piece, length) = ([], 0) }
            return String(decoding: piece[..<length], as: UTF8.self)
        }
        func endPair() {
            let value = take()
            if let name, values[name] == nil { values[name] = value }
            name = nil
        }
        for byte in bytes {
            if isQuoted, !isEscaped, byte == UInt8(ascii: "\\") {
                isEscaped = true
            } else if !isEscaped, byte == UInt8(ascii: "\"") {
                isQuoted.toggle()
            } else if !isQuoted, byte == UInt8(ascii: ";") {
                endPair()
            } else if !isQuoted, name == nil, byte == UInt8(ascii: "=") {
                name = take().lowercased()
            } else if !isQuoted, byte == 0x20 || byte == 0x09 {
                if !piece.isEmpty { piece.append(byte) }
            } else {
                piece.append(byte)
                (length, isEscaped) = (piece.count, false)
            }
        }
        endPair()
    }

    package subscript(lowercasedName: String) -> String? { values[lowercasedName] }

    /// The name in a `Content-Disposition` header, without folders or control characters, so that it is safe to save under.
    package var fileName: String? {
        let extended = self["filename*"]?.split(separator: "'", maxSplits: 2, omittingEmptySubsequences: false).last
        let name = (extended?.removingPercentEncoding ?? self["filename"])?.unicodeScalars.filter { $0.value >= 0x20 }
        guard let last = name?.split(whereSeparator: { $0 == "/" || $0 == "\\" }).last else { return nil }
        return [".", ".."].contains(String(last)) ? nil : String(last)
    }
}
