/// Splits names into words, whatever their spelling convention.
package enum Words {
    /// The runs of letters and digits in `name`, in their original case.
    ///
    /// `parseHTMLPage` gives `parse`, `HTML`, `Page`. A digit stays with the word before it (`sha256`), and so does
    /// the `s` of a plural acronym (`userIDs`). Every other character separates words and is dropped.
    package static func split(_ name: String) -> [String] {
        var words: [String] = []
        if name.hasByte(where: { $0 >= 0x80 }) {
            let scalars = Array(name.unicodeScalars)
            findWords(in: scalars.map(standIn), count: scalars.count) { start, end in
                words.append(String(String.UnicodeScalarView(scalars[start..<end])))
            }
        } else {
            name.withBytes { bytes, count in
                findWords(in: bytes, count: count) { start, end in
                    words.append(end - start == count ? name : String(bytes, from: start, to: end))
                }
            }
        }
        return words
    }

    /// `word` with its first character in upper case and the rest unchanged.
    package static func capitalized(_ word: String) -> String {
        word.withBytes { bytes, count in
            guard count > 0 else { return word }
            guard bytes[0] < 0x80 else { return word.prefix(1).uppercased() + word.dropFirst() }
            guard isLower(bytes[0]) else { return word }
            return String(Unicode.Scalar(bytes[0] - 0x20)) + String(bytes, from: 1, to: count)
        }
    }

    /// The words run together, each capitalised.
    package static func upperCamel(_ words: [String]) -> String {
        var (text, index) = ("", 0)
        while index < words.count {
            text += capitalized(words[index])
            index += 1
        }
        return text
    }

    private static func findWords(in bytes: UnsafePointer<UInt8>, count: Int, _ found: (Int, Int) -> Void) {
        var (start, index) = (0, 0)
        while index < count {
            let byte = bytes[index]
            if isUpper(byte) {
                if start < index, startsWord(index, in: bytes, count: count) {
                    found(start, index)
                    start = index
                }
            } else if !isLower(byte), !byte.isDigit {
                if start < index { found(start, index) }
                start = index + 1
            }
            index += 1
        }
        if start < count { found(start, count) }
    }

    /// Whether the capital at `index` does.
    private static func startsWord(_ index: Int, in bytes: UnsafePointer<UInt8>, count: Int) -> Bool {
        guard isUpper(bytes[index - 1]) else { return true }
        guard index + 1 < count, isLower(bytes[index + 1]) else { return false }
        let isPluralAcronym = bytes[index + 1] == 0x73 && (index + 2 == count || !isLower(bytes[index + 2]))
        return !isPluralAcronym
    }

    private static func isUpper(_ byte: UInt8) -> Bool { byte &- 0x41 < 26 }
    private static func isLower(_ byte: UInt8) -> Bool { byte &- 0x61 < 26 }

    /// An ASCII character that plays the same part in a name.
    private static func standIn(for scalar: Unicode.Scalar) -> UInt8 {
        if scalar.isASCII { return UInt8(scalar.value) }
        switch scalar.properties.generalCategory {
        case .uppercaseLetter, .titlecaseLetter: return UInt8(ascii: "A")
        case .lowercaseLetter, .otherLetter, .modifierLetter, .nonspacingMark, .spacingMark: return UInt8(ascii: "a")
        case .decimalNumber: return UInt8(ascii: "0")
        default: return UInt8(ascii: " ")
        }
    }
}
