import Foundation

/// The `; name=value` pairs that follow the value of a header such as `Content-Type` or `Link`.
package struct HeaderParameters {
    private var values: [String: String] = [:]

    package init(_ text: String) {
        var pieces: [String] = []
        var piece = ""
        var isQuoted = false
        var isEscaped = false
        for character in text {
            if isEscaped {
                piece.append(character)
                isEscaped = false
            } else if isQuoted && character == "\\" {
                isEscaped = true
            } else if character == "\"" {
                isQuoted.toggle()
            } else if character == ";" && !isQuoted {
                pieces.append(piece)
                piece = ""
            } else {
                piece.append(character)
            }
        }
        for piece in pieces + [piece] {
            guard let equals = piece.firstIndex(of: "=") else { continue }
            let name = piece[..<equals].trimmingCharacters(in: .whitespaces).lowercased()
            if values[name] == nil {
                values[name] = piece[equals...].dropFirst().trimmingCharacters(in: .whitespaces)
            }
        }
    }

    package subscript(lowercasedName: String) -> String? { values[lowercasedName] }

    /// The name in a `Content-Disposition` header, without folders, so that it is safe to save under.
    package var fileName: String? {
        let extended = self["filename*"]?.split(separator: "'", maxSplits: 2, omittingEmptySubsequences: false).last
        let name = extended?.removingPercentEncoding ?? self["filename"]
        guard let last = name?.unicodeScalars.split(whereSeparator: { $0 == "/" || $0 == "\\" }).last else {
            return nil
        }
        return [".", ".."].contains(String(last)) ? nil : String(last)
    }
}
