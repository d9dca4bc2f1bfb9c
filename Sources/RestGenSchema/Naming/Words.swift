/// Splits names into words, whatever their spelling convention.
package enum Words {
    private enum Kind {
        case upper, lower, digit, separator
    }

    /// The runs of letters and digits in `name`, in their original case.
    ///
    /// `parseHTMLPage` gives `parse`, `HTML`, `Page`. A digit stays with the word before it (`sha256`), and so does
    /// the `s` of a plural acronym (`userIDs`). Every other character separates words and is dropped.
    package static func split(_ name: String) -> [String] {
        let scalars = Array(name.unicodeScalars)
        let kinds = scalars.map(kind)
        var words: [String] = []
        var word = String.UnicodeScalarView()
        for index in scalars.indices {
            if !word.isEmpty, kinds[index] == .separator || startsWord(index, scalars, kinds) {
                words.append(String(word))
                word = String.UnicodeScalarView()
            }
            if kinds[index] != .separator { word.append(scalars[index]) }
        }
        if !word.isEmpty { words.append(String(word)) }
        return words
    }

    /// `word` with its first character in upper case and the rest unchanged.
    package static func capitalized(_ word: String) -> String {
        word.prefix(1).uppercased() + word.dropFirst()
    }

    private static func startsWord(_ index: Int, _ scalars: [Unicode.Scalar], _ kinds: [Kind]) -> Bool {
        guard kinds[index] == .upper else { return false }
        guard kinds[index - 1] == .upper else { return true }
        guard index + 1 < kinds.count, kinds[index + 1] == .lower else { return false }
        let isPluralAcronym = scalars[index + 1] == "s" && (index + 2 == kinds.count || kinds[index + 2] != .lower)
        return !isPluralAcronym
    }

    private static func kind(of scalar: Unicode.Scalar) -> Kind {
        let value = scalar.value
        if value < 0x80 {
            if value >= 0x61 && value <= 0x7A { return .lower }
            if value >= 0x41 && value <= 0x5A { return .upper }
            return value >= 0x30 && value <= 0x39 ? .digit : .separator
        }
        switch scalar.properties.generalCategory {
        case .uppercaseLetter, .titlecaseLetter: return .upper
        case .lowercaseLetter, .otherLetter, .modifierLetter, .nonspacingMark, .spacingMark: return .lower
        case .decimalNumber: return .digit
        default: return .separator
        }
    }
}
