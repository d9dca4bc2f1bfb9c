import RestGenSchema

/// Makes Swift identifiers out of any text.
enum Identifier {
    /// Words that Swift writes in one case, with their upper-case spelling.
    private static let acronyms: [String: String] = [
        "id": "ID", "ids": "IDs", "url": "URL", "urls": "URLs", "uri": "URI", "uris": "URIs", "uuid": "UUID",
        "api": "API", "html": "HTML", "http": "HTTP", "https": "HTTPS", "json": "JSON", "xml": "XML", "ip": "IP",
    ]

    /// `html_url` gives `htmlURL`.
    static func lowerCamel(_ name: String) -> String {
        let isOneWord = !name.isEmpty && !name.hasByte { $0 &- 0x61 >= 26 }
        return isOneWord ? name : joined(words(of: name), startsUpper: false)
    }

    /// `pull-request` gives `PullRequest`. A name that is such an identifier already stays as it is.
    static func upperCamel(_ name: String) -> String {
        if isValid(name), name.first?.isUppercase == true, !name.hasByte(where: { $0 == 0x5F }) { return name }
        return joined(words(of: name), startsUpper: true)
    }

    /// Spellings that keep what `lowerCamel` and `upperCamel` drop, best first, to tell twins apart.
    static func distinguished(_ name: String, startsUpper: Bool) -> [String] {
        let base = startsUpper ? upperCamel(name) : lowerCamel(name)
        guard isValid(name) else { return [joined(SymbolWords.spellingOut(name), startsUpper: startsUpper)] }
        guard (name.first?.isUppercase == true) != startsUpper else { return [name] }
        if startsUpper { return [base + "Lowercase"] }
        return [base + (name.contains(where: \.isLowercase) ? "Capitalized" : "Uppercase")]
    }

    /// Whether the text is one identifier or keyword.
    static func isValid(_ name: String) -> Bool {
        var scalars = name.unicodeScalars.makeIterator()
        guard let first = scalars.next(), canStart(first), name != "_" else { return false }
        while let scalar = scalars.next() {
            guard canContinue(scalar) else { return false }
        }
        return true
    }

    /// The identifier as a declaration or an expression needs it.
    static func escaped(_ name: String) -> String { ReservedNames.keywords.contains(name) ? "`\(name)`" : name }

    static func canContinue(_ scalar: Unicode.Scalar) -> Bool {
        if scalar.isASCII { return scalar.value &- 0x30 < 10 || canStart(scalar) }
        switch scalar.properties.generalCategory {
        case .decimalNumber, .nonspacingMark, .spacingMark: return true
        default: return canStart(scalar)
        }
    }

    private static func canStart(_ scalar: Unicode.Scalar) -> Bool {
        if scalar.isASCII { return (scalar.value | 0x20) &- 0x61 < 26 || scalar.value == 0x5F }
        switch scalar.properties.generalCategory {
        // U+2E2F is the one letter that Swift counts as an operator.
        case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .otherLetter, .modifierLetter:
            return scalar != "\u{2E2F}"
        default: return false
        }
    }

    private static func words(of name: String) -> [String] {
        var words = Words.split(name)
        if words.isEmpty || (name.hasByte { $0 == 0xE2 } && name.unicodeScalars.contains("\u{2E2F}")) {
            return SymbolWords.spellingOut(name)
        }
        let hasLowercase = name.hasByte { $0 &- 0x61 < 26 } || name.contains { $0.isLowercase }
        if !hasLowercase, words.count > 1 || words[0].count > 4 {
            words = words.map { $0.lowercased() }
        }
        if name.hasPrefix("+") { words.insert("plus", at: 0) }
        if name.hasPrefix("-") { words.insert("minus", at: 0) }
        return words
    }

    private static func joined(_ words: [String], startsUpper: Bool) -> String {
        var (name, index) = ("", 0)
        while index < words.count {
            let word = words[index]
            index += 1
            if !name.isEmpty, !word.isEmpty, word[word.startIndex].isNumber, name.last?.isNumber == true { name += "_" }
            let lower = word.lowercased()
            name += name.isEmpty && !startsUpper ? lower : acronyms[lower] ?? Words.capitalized(word)
        }
        return !name.isEmpty && canStart(name.unicodeScalars[name.startIndex]) ? name : "_" + name
    }
}
